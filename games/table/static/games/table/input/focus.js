// The table is one stop for the Tab key, and the arrows move between its piles.
import { isFoundation, STOCK } from "../position.js";
/** @import { PileView } from "../drawing/pile.js" */
/** @import { TableView } from "../view.js" */

/** @type {Record<string, [number, number]>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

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
