// One table with controls to step, play and scrub. It shows a position, and lights and names the move that comes next.
import { gettext, interpolate, ngettext } from "../../site/i18n.js";
import { loadGame } from "../table/catalog.js";
import { find } from "../table/drawing/elements.js";
import { spoken } from "../table/naming.js";
import { cardsUp, HAND, isReveal, moved, movesAmong } from "../table/position.js";
import { createTableView } from "../table/view.js";
import { describeMove } from "../table/words.js";
/** @import { Position } from "../table/types.js" */

const PLAY_STEP_MS = 750;
/** @type {Record<string, number>} */
const KEY_STEPS = { ArrowLeft: -1, ArrowRight: 1 };

/** Dispatches "step" whenever it shows another position. */
export class Track extends EventTarget {
  index = 0;
  #timer = 0;

  /** @param {Element} element as games/viewer_track.html writes it */
  static async load(element) {
    const played = lineOfFrames(JSON.parse(find("script", element).textContent ?? ""));
    await loadGame(played.positions[0].game);
    return new Track(element, played);
  }

  /** @param {Element} element @param {Line} played */
  constructor(element, played) {
    super();
    this.element = element;
    this.played = played;
    this.line = this.played;
    this.view = createTableView(find(".track-table", element), this.played.positions[0].game);
    this.caption = find(".track-caption", element);
    this.slider = /** @type {HTMLInputElement} */ (find("[type=range]", element));
    this.buttons = { back: find("[data-do=back]", element), play: find("[data-do=play]", element), forward: find("[data-do=forward]", element) };

    this.buttons.back.addEventListener("click", () => this.seek(this.index - 1));
    this.buttons.forward.addEventListener("click", () => this.seek(this.index + 1));
    this.buttons.play.addEventListener("click", () => (this.#timer ? this.pause() : this.play()));
    this.slider.addEventListener("input", () => this.seek(this.slider.valueAsNumber));
    find(".track-controls", element).addEventListener("keydown", (event) => this.#stepByKey(event));
    // A small screen has room for the table and its controls, and little else.
    for (const type of ["click", "change", "keyup"]) {
      find(".track-controls", element).addEventListener(type, () => element.scrollIntoView({ block: "nearest" }));
    }
    this.#show(0);
  }

  /** Lets the arrow keys step this track while the focus is on nothing that has a use for them. */
  takeStrayKeys() {
    document.addEventListener("keydown", (event) => {
      if (!(/** @type {Element} */ (event.target).closest(".track-controls, input, select, textarea, .scroll"))) this.#stepByKey(event);
    });
  }

  /** @param {number} index @param {Line} [line] another line to follow from now on */
  seek(index, line = this.line) {
    this.pause();
    this.line = line;
    this.#show(index);
  }

  play() {
    if (this.#atEnd) this.#show(0);
    // A screen reader could not keep up, so it hears only where the playing stops.
    this.caption.setAttribute("aria-busy", "true");
    this.buttons.play.setAttribute("aria-pressed", "true");
    clearInterval(this.#timer);
    this.#timer = setInterval(() => {
      this.#show(this.index + 1);
      if (this.#atEnd) this.pause();
    }, PLAY_STEP_MS);
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.caption.removeAttribute("aria-busy");
    this.buttons.play.setAttribute("aria-pressed", "false");
  }

  get #atEnd() {
    return this.index === this.line.entries.length;
  }

  /** @param {KeyboardEvent} event */
  #stepByKey(event) {
    if (!(event.key in KEY_STEPS) || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.seek(this.index + KEY_STEPS[event.key]);
  }

  /** @param {number} index */
  #show(index) {
    const { entries, positions } = this.line;
    this.index = Math.max(0, Math.min(index, entries.length));
    this.view.draw(positions[this.index]);
    const next = entries[this.index];
    this.view.light(next === "undo" ? null : (next ?? null));
    const words = this.#words();
    showAndSay(this.caption, words);
    this.slider.max = String(entries.length);
    this.slider.value = String(this.index);
    this.slider.setAttribute("aria-valuetext", spoken(words));
    // Not `disabled`, which would drop the focus at either end.
    this.buttons.back.setAttribute("aria-disabled", String(this.index === 0));
    this.buttons.forward.setAttribute("aria-disabled", String(this.#atEnd));
    this.dispatchEvent(new Event("step"));
  }

  #words() {
    const { entries, positions } = this.line;
    const position = positions[this.index];
    if (this.#atEnd) {
      const count = cardsUp(position);
      return interpolate(ngettext("The end: %(count)s card up", "The end: %(count)s cards up", count), { count });
    }
    const move = describeMove(position, entries[this.index]);
    const number = moveNumber(entries, this.index);
    const numbered = number ? interpolate(gettext("Move %(number)s: %(move)s"), { number, move }) : move;
    return this.line === this.played ? numbered : interpolate(gettext("A better way: %(move)s"), { move });
  }
}

/** How many moves stand after the first `count` entries. It is what the score counts. @param {string[]} entries @param {number} count */
export function movesAfter(entries, count) {
  const standing = [];
  for (const entry of entries.slice(0, count)) {
    if (entry === "undo") standing.pop();
    else standing.push(entry);
  }
  return movesAmong(standing);
}

/** Which move an entry is, or 0 for a turn, a redeal or an undo. @param {string[]} entries @param {number} at */
export const moveNumber = (entries, at) => movesAmong(entries.slice(at, at + 1)) && movesAfter(entries, at + 1);

/** A screen reader gets the cards in words. @param {Element} element @param {string} text */
export function showAndSay(element, text) {
  const shown = Object.assign(document.createElement("span"), { textContent: text, ariaHidden: "true" });
  const said = Object.assign(document.createElement("span"), { textContent: spoken(text), className: "visually-hidden" });
  element.replaceChildren(...(text ? [shown, said] : []));
}

// A line is a run of moves with the position before each, and the one after the last.

/**
 * @typedef {{entries: string[], positions: Position[]}} Line
 * @typedef {Omit<Position, "game">} Change
 */

/** @param {{opening: Position, entries: string[], changes: Change[]}} frames as games/review/views.py writes them @returns {Line} */
function lineOfFrames({ opening, entries, changes }) {
  const positions = [opening];
  for (const [index, change] of changes.entries()) {
    const before = positions[index];
    positions.push({ ...before, ...change, piles: { ...before.piles, ...change.piles } });
  }
  return { entries, positions };
}

/**
 * Moves that were not played. The line stops before a redeal, and before a turn whose card the player never saw.
 * @param {Line} played @param {number} at where it leaves that line @param {string[]} moves @returns {Line}
 */
export function sideLine(played, at, moves) {
  /** @type {Line} */
  const line = { entries: [], positions: [played.positions[at]] };
  for (const [index, move] of moves.entries()) {
    const before = line.positions[index];
    const seen = move === "turn" && played.positions.find(({ stock }) => stock === before.stock - 1);
    if (isReveal(move) && !seen) break;
    line.entries.push(move);
    line.positions.push(seen ? { ...before, stock: seen.stock, piles: { ...before.piles, [HAND]: seen.piles[HAND] } } : moved(before, move));
  }
  return line;
}
