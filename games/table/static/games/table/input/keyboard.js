// Playing by keyboard. The help dialog lists the keys.
import { isTypedRank, readCard } from "../naming.js";
import { options } from "../options.js";
import { openDialog } from "../panels/dialogs.js";
import { STOCK } from "../position.js";
import { ARROWS } from "./focus.js";
/** @import { Table } from "../table.js" */

/** @param {Table} table */
export function listenToKeyboard(table) {
  const { view, picker, actions, focus } = table;
  // A rank waits for its suit however long that takes: alone, "h" would buy a Tip and "r" a redeal.
  let typed = "";

  /** @type {Record<string, () => unknown>} */
  const shortcuts = {
    u: () => actions.undo(),
    h: () => actions.tip(),
    n: () => view.game.rules.reveal === "turn" && picker.tap(STOCK),
    r: () => view.game.rules.reveal === "redeal" && picker.tap(STOCK),
    o: () => view.open(focus.pile),
    "/": () => openDialog("find"),
    "?": () => openDialog("help"),
  };

  /** A card is a rank and a suit, and a pile a letter and a digit. @param {string} key @returns {boolean} whether it was used */
  function type(key) {
    const text = typed + key;
    const [card, isPile] = [readCard(text), /^[fw]\d$/.test(text) && view.piles.has(text)];
    typed = isTypedRank(text) || /^[fw]$/.test(text) ? text : "";
    if (card) picker.play(card);
    else if (isPile) picker.tap(text);
    else if (!typed && text !== key) return type(key);
    else if (key in shortcuts && !typed) shortcuts[key]();
    else return Boolean(typed);
    return true;
  }

  /** @param {KeyboardEvent} event @returns {boolean} whether it was used */
  function press({ key, target, ctrlKey, metaKey, altKey, repeat }) {
    const { pile } = /** @type {HTMLElement} */ (target).dataset;
    if (key in ARROWS || ["Enter", "Escape", "Backspace", "Tab"].includes(key)) typed = "";
    if (((ctrlKey || metaKey) && key === "z") || (repeat && key === "u" && !options.noShortcuts)) {
      if (!repeat || actions.undoIsFree()) actions.undo();
    } else if (ctrlKey || metaKey || altKey) {
      return false;
    } else if (pile && key in ARROWS) {
      focus.step(key);
      picker.lightParents(focus.card);
    } else if (pile && (key === "Enter" || key === " ")) {
      if (!repeat) picker.tap(pile, key === " " || options.selectFirst);
    } else if (key === "Escape") {
      picker.select(null);
      table.notes.clear();
    } else {
      if (key.length > 1 || options.noShortcuts || repeat) return false;
      return type(key.toLowerCase());
    }
    return true;
  }

  document.addEventListener("keydown", (event) => {
    const elsewhere = /** @type {Element} */ (event.target).closest("dialog, input, textarea, select") || document.querySelector(":modal");
    if (!elsewhere && (table.isPlaying || event.key === "?") && press(event)) event.preventDefault();
  });
  document.addEventListener("pointerdown", () => (typed = ""));
  // Firefox would click the button when the space bar comes up.
  view.element.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
}
