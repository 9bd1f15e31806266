// The dialogs that a player turns to in mid-game: options, "where is…" and Calculation's orders.
import { gettext } from "../../../site/i18n.js";
import { KING } from "../cards.js";
import { add, find, write } from "../drawing/elements.js";
import { dismiss } from "../drawing/modal.js";
import { rankLabel, readCard } from "../naming.js";
import { changeOptions, indexLanguage, options } from "../options.js";
import { FOUNDATIONS, ranksToCome } from "../rules/calculation.js";
import { dialogNamed } from "./dialogs.js";
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function wireAids(table) {
  wireOptions(table);
  wireFind(table);
  if (table.view.game.rules.reveal === "turn") wireOrders(table);
}

/** Only the options that mean something in this game are shown. @param {Table} table */
function wireOptions({ view }) {
  const dialog = dialogNamed("options");
  const { locks, upIsSafe, reveal } = view.game.rules;
  /** @type {Record<string, unknown>} */
  const applies = { markLocked: locks, playUp: upIsSafe, ranksLeft: reveal === "turn" };
  const inputs = [...dialog.querySelectorAll("input")];
  for (const input of inputs) if (input.name in applies && !applies[input.name]) input.closest("label")?.remove();
  dialog.addEventListener("opening", () => {
    /** @type {Record<string, unknown>} */
    const chosen = { ...options, indexes: indexLanguage() };
    for (const input of inputs) input.checked = chosen[input.name] === (input.type === "radio" ? input.value : true);
  });
  dialog.addEventListener("change", ({ target }) => {
    const { name, type, value, checked } = /** @type {HTMLInputElement} */ (target);
    changeOptions({ [name]: type === "radio" ? value : checked });
  });
}

/** @param {Table} table */
function wireFind({ picker }) {
  const dialog = dialogNamed("find");
  const field = /** @type {HTMLInputElement} */ (find("input", dialog));
  const fault = find(".errorlist", dialog);
  dialog.addEventListener("opening", () => (field.value = fault.textContent = ""));
  find("form", dialog).addEventListener("submit", (event) => {
    if (readCard(field.value)) return;
    event.preventDefault();
    write(fault, gettext("Write a rank and a suit, as in 6h or 10s."));
  });
  // Cancel does not submit, or Enter in the field would press it.
  find("[type=button]", dialog).addEventListener("click", () => dismiss(dialog));
  // Once it has closed: until then the table cannot be heard.
  dialog.addEventListener("close", () => dialog.returnValue === "find" && picker.find(readCard(field.value) ?? ""));
}

/** @param {Table} table */
function wireOrders({ view }) {
  const dialog = dialogNamed("orders");
  dialog.addEventListener("opening", () => {
    const body = find("tbody", dialog);
    body.replaceChildren();
    for (const [index, foundation] of FOUNDATIONS.entries()) {
      const row = add(body, "tr", "");
      add(row, "th", "", `+${index + 1}`).scope = "row";
      const ranks = view.position ? ranksToCome(view.position, foundation) : [];
      for (let ahead = 0; ahead < KING - 1; ahead++) add(row, "td", "", ranks[ahead] ? rankLabel(ranks[ahead]) : "");
    }
  });
}
