// The ranks that are left in Calculation's stock, a dot for each card.
import { gettext, interpolate } from "../../../site/i18n.js";
import { rankLabel, rankName } from "../naming.js";
import { ranksLeft } from "../rules/calculation.js";
import { add, fix, write } from "./elements.js";
/** @import { Box, Position } from "../types.js" */

/** @param {HTMLElement} table @param {Box} box @returns {(position: Position) => void} draws it */
export function addTally(table, box) {
  const tally = Object.assign(add(table, "div", "tally"), { role: "img" });
  tally.classList.toggle("wide", box.width > 110 && box.height < 300);
  fix(tally, box);
  return (position) => {
    const counts = ranksLeft(position);
    for (const [index, count] of counts.entries()) {
      const line = /** @type {HTMLElement} */ (tally.children[index] ?? add(tally, "span", ""));
      write(line, rankLabel(index + 1));
      line.dataset.dots = "•".repeat(count);
    }
    const ranks = counts.flatMap((count, index) => (count ? `${count} × ${rankName(index + 1)}` : [])).join(", ");
    tally.ariaLabel = interpolate(gettext("Left in the stock: %(ranks)s"), { ranks: ranks || gettext("empty") });
  };
}
