// Playing by keyboard. The help dialog lists the keys.
import { isTypedRank, readCard } from "../naming.js";
import { options } from "../options.js";
import { openDialog } from "../panels/dialogs.js";
import { isFoundation, STOCK } from "../position.js";
/** @import { PileView } from "../drawing/pile.js" */
/** @import { Table } from "../table.js" */
/** @import { TableView } from "../view.js" */

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The character that a key stands for. Where the layout prints no Latin letter or digit on it, its place decides. @param {KeyboardEvent} event */
function characterOf({ key, code, shiftKey }) {
  if (/^[a-z0-9/?]$/i.test(key)) return key.toLowerCase();
  const [, letter, digit] = code.match(/^(?:Key(.)|Digit(.))$/) ?? [];
  return letter?.toLowerCase() ?? (digit && !shiftKey ? digit : key);
}

/** The table is one stop for the Tab key, and the arrows move between its piles. */
export class Focus {
  /** @param {TableView} view */
  constructor(view) {
    this.view = view;
    const names = [...view.piles.keys()];
    this.pile = view.game.rules.reveal === "turn" ? STOCK : (names.find((name) => name[0] === "t") ?? names[0]);
    let wasInside = false;
    this.#setStop(this.pile);
    document.addEventListener("focusin", ({ target }) => {
      const { pile } = /** @type {HTMLElement} */ (target).dataset;
      wasInside = Boolean(pile);
      if (pile) this.#setStop(pile);
    });
    view.addEventListener("laid-out", () => {
      this.#setStop(this.pile);
      if (wasInside) this.enter();
    });
  }

  enter() {
    this.view.piles.get(this.pile)?.handle.focus({ preventScroll: true });
  }

  /** To the nearest pile that way. @param {string} arrow */
  step(arrow) {
    const [right, down] = ARROWS[arrow];
    const here = this.view.piles.get(this.pile);
    if (!here) return;
    /** @param {PileView} other */
    const distance = (other) => {
      const [x, y] = [other.x - here.x, other.slot.y - here.slot.y];
      const [ahead, aside] = [x * right + y * down, Math.abs(x * down + y * right)];
      return ahead > 1 ? ahead + 3 * aside : Infinity;
    };
    const ahead = [...this.view.piles.values()].filter((other) => distance(other) < Infinity);
    ahead.sort((one, other) => distance(one) - distance(other))[0]?.handle.focus();
  }

  /** The card whose parents the focus lights. */
  get card() {
    return isFoundation(this.pile) ? undefined : this.view.position?.piles[this.pile]?.at(-1);
  }

  /** @param {string} pile */
  #setStop(pile) {
    this.view.piles.get(this.pile)?.handle.setAttribute("tabindex", "-1");
    this.view.piles.get(pile)?.handle.setAttribute("tabindex", "0");
    this.pile = pile;
  }
}

/** @param {Table} table */
export function listenToKeyboard(table) {
  const { view, picker, actions, focus } = table;
  // A rank waits for its suit however long that takes: alone, "h" would buy a Tip and "r" a redeal.
  let typed = "";

  /** @type {Record<string, () => unknown>} */
  const shortcuts = {
    u: () => actions.undo(),
    y: () => actions.redo(),
    h: () => actions.tip(),
    m: () => table.speaker.toggle(),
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
  function press(event) {
    const { key, target, shiftKey, repeat } = event;
    const character = characterOf(event);
    // Some layouts type "/" or "?" with AltGr, which Windows reports as Ctrl and Alt.
    const [command, alt] = [event.ctrlKey || event.metaKey, event.altKey].map((isDown) => isDown && !event.getModifierState("AltGraph"));
    const { pile } = /** @type {HTMLElement} */ (target).dataset;
    if (key in ARROWS || ["Enter", "Escape", "Backspace", "Tab"].includes(key)) typed = "";
    const held = repeat && !options.noShortcuts ? character : "";
    if ((command && (character === "y" || (character === "z" && shiftKey))) || held === "y") {
      actions.redo();
    } else if ((command && character === "z") || held === "u") {
      if (!repeat || actions.undoIsFree()) actions.undo();
    } else if (command || alt) {
      return false;
    } else if (pile && key in ARROWS) {
      focus.step(key);
      picker.lightParents(focus.card);
    } else if (pile && (key === "Enter" || key === " ")) {
      if (!repeat) picker.tap(pile, key === " " || options.selectFirst);
    } else if (key === "Escape") {
      picker.select(null);
      table.notes.clear();
      table.reason.close();
    } else {
      if (key.length > 1 || options.noShortcuts || repeat) return false;
      return type(character);
    }
    return true;
  }

  document.addEventListener("keydown", (event) => {
    const elsewhere = /** @type {Element} */ (event.target).closest("dialog, input, textarea, select") || document.querySelector("dialog[open]");
    if (!elsewhere && (table.isPlaying || event.key === "?") && press(event)) event.preventDefault();
  });
  document.addEventListener("pointerdown", () => (typed = ""));
  // Firefox would click the button when the space bar comes up.
  view.element.addEventListener("keyup", (event) => event.key === " " && event.preventDefault());
}
