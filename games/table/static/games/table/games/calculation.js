// Calculation: its rules, and its two aids, which show each foundation's sequence and the ranks left in the stock.
import { gettext, interpolate } from "../../../site/i18n.js";
import { KING, nextRank, rankOf, SUITS } from "../cards.js";
import { add, fix, write } from "../drawing/elements.js";
import { calculationLayout } from "../layouts/calculation.js";
import { label, rankLabel, rankName } from "../naming.js";
import { HAND, isFoundation, numberOf, pileNames } from "../position.js";
/** @import { Aid, Game, Position, Rules } from "../types.js" */

const FOUNDATIONS = pileNames("f", 4);
const WASTES = pileNames("w", 4);

/** The ranks that it still needs, in order. Its number is its step. @param {Position} position @param {string} foundation */
function ranksToCome(position, foundation) {
  const height = position.piles[foundation].length;
  return Array.from({ length: KING - height }, (_, ahead) => nextRank(0, numberOf(foundation) * (height + ahead + 1)));
}

/** @type {Rules} */
const rules = {
  reveal: "turn",
  parents: () => [],

  targets(position, source, card) {
    const fitting = FOUNDATIONS.filter((foundation) => ranksToCome(position, foundation)[0] === rankOf(card));
    return source === HAND ? [...fitting, ...WASTES] : fitting;
  },

  whyNot(position, _source, target, card) {
    if (!target) return interpolate(gettext("No foundation needs %(card)s yet."), { card: label(card) });
    if (!isFoundation(target)) return gettext("A card on a waste pile can only go to a foundation.");
    const [needed] = ranksToCome(position, target);
    if (!needed) return gettext("That foundation is complete.");
    const values = { card: label(card), rank: rankName(needed) };
    return interpolate(gettext("%(card)s does not fit: next on that foundation is %(rank)s."), values);
  },

  pileName(pile) {
    if (pile === HAND) return gettext("the hand");
    const template = isFoundation(pile) ? gettext("foundation +%(number)s") : gettext("waste pile %(number)s");
    return interpolate(template, { number: numberOf(pile) });
  },

  nextOn(position, foundation) {
    const ranks = ranksToCome(position, foundation).map(rankLabel).join(" ");
    return ranks ? interpolate(gettext("Still to come: %(ranks)s"), { ranks }) : gettext("That foundation is complete.");
  },

  caption(position, pile) {
    if (!isFoundation(pile)) return "";
    const [needed] = ranksToCome(position, pile);
    return `+${numberOf(pile)}: ${needed ? rankLabel(needed) : "✓"}`;
  },
};

/** @type {Game} */
export default { rules, layout: calculationLayout, dealt: {}, aids: { sequences: addSequences, tally: addTally } };

/** What each foundation still needs, in order. @type {Aid} */
function addSequences(table, box) {
  const sequences = add(table, "div", "sequences");
  fix(sequences, box);
  sequences.style.setProperty("--width", `${box.width}px`);
  const rows = FOUNDATIONS.map(() => Object.assign(add(sequences, "div", ""), { role: "img" }));
  return (position) => {
    for (const [index, row] of rows.entries()) {
      const ranks = ranksToCome(position, FOUNDATIONS[index]).map(rankLabel);
      const cells = [`+${index + 1}`, ...ranks];
      for (let place = 0; place < KING; place++) write(row.children[place] ?? add(row, "span", ""), cells[place] ?? "");
      row.ariaLabel = `+${index + 1}. ${rules.nextOn(position, FOUNDATIONS[index])}`;
    }
  };
}

/** A dot for each card that has not been seen. @type {Aid} */
function addTally(table, box) {
  const tally = Object.assign(add(table, "div", "tally"), { role: "img" });
  fix(tally, box);
  tally.style.setProperty("--width", `${box.width}px`);
  return (position) => {
    const seen = Object.values(position.piles).flat().map(rankOf);
    const counts = Array.from({ length: KING }, (_, index) => SUITS.length - seen.filter((rank) => rank === index + 1).length);
    for (const [index, count] of counts.entries()) {
      const line = /** @type {HTMLElement} */ (tally.children[index] ?? add(tally, "span", ""));
      write(line, rankLabel(index + 1));
      line.dataset.dots = "•".repeat(count);
    }
    const ranks = counts.flatMap((count, index) => (count ? `${count} × ${rankName(index + 1)}` : [])).join(", ");
    tally.ariaLabel = interpolate(gettext("Left in the stock: %(ranks)s"), { ranks: ranks || gettext("empty") });
  };
}
