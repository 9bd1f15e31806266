// A Tip's reason, in a bubble by its card. A tap closes it.
import { gettext } from "../../../site/i18n.js";
import { add, write } from "../drawing/elements.js";
import { clamp } from "../layouts/grid.js";
/** @import { Box } from "../types.js" */
/** @import { TableView } from "../view.js" */

const APART = 10;
const EDGE = 4;

/** @param {Box} one @param {Box} other */
function overlap(one, other) {
  const width = Math.min(one.x + one.width, other.x + other.width) - Math.max(one.x, other.x);
  return Math.max(0, width) * Math.max(0, Math.min(one.y + one.height, other.y + other.height) - Math.max(one.y, other.y));
}

export class Reason {
  /** The piles that it must leave in sight, its card's first. @type {string[]} */
  #piles = [];

  /** @param {TableView} view @param {() => void} refocus */
  constructor(view, refocus) {
    this.view = view;
    this.refocus = refocus;
    this.element = Object.assign(add(view.frame, "div", "reason"), { hidden: true });
    this.text = add(this.element, "p", "");
    add(this.element, "button", "icon-button", "×").setAttribute("aria-label", gettext("Close"));
    this.element.addEventListener("click", () => this.close());
    view.addEventListener("laid-out", () => this.#place());
  }

  /** @param {string} text @param {string[]} piles */
  show(text, piles) {
    this.#piles = piles;
    write(this.text, text);
    this.element.hidden = false;
    this.#place();
  }

  close() {
    if (this.element.contains(document.activeElement)) this.refocus();
    this.element.hidden = true;
  }

  /** On the side of the card where it hides least of the move. */
  #place() {
    const { element, view } = this;
    if (element.hidden) return;
    const boxes = this.#piles.flatMap((pile) => view.piles.get(pile)?.top ?? []);
    const [card] = boxes;
    const { offsetWidth: width, offsetHeight: height } = element;
    const [middleX, middleY] = [card.x + (card.width - width) / 2, card.y + (card.height - height) / 2];
    const [below, above] = [card.y + card.height + APART, card.y - height - APART];
    const corners = [below, above].flatMap((y) => [[middleX, y], [card.x, y], [card.x + card.width - width, y]]);
    const choices = [...corners, [card.x + card.width + APART, middleY], [card.x - width - APART, middleY]].map(([x, y]) => ({
      x: clamp(EDGE, x, view.frame.clientWidth - width - EDGE),
      y: clamp(EDGE, y, view.element.offsetHeight - height - EDGE),
      width,
      height,
    }));
    const hidden = (/** @type {Box} */ choice) => boxes.reduce((sum, box) => sum + overlap(choice, box), 0);
    const [{ x, y }] = choices.sort((one, other) => hidden(one) - hidden(other));
    element.style.translate = `${Math.round(x)}px ${Math.round(y)}px`;
  }
}
