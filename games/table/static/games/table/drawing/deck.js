// The cards' elements. They lie in one layer over the piles, so a card that changes pile simply glides there.
import { isFaceDown } from "../cards.js";
import { add, place } from "./elements.js";
import { paint } from "./faces.js";
import { flip } from "./motion.js";
/** @import { Place } from "../types.js" */

/** @typedef {{element: HTMLElement, pile: string, level: number}} Laid */

export class Deck {
  /** @type {Map<string, Laid>} */
  #laid = new Map();
  #highest = 0;

  /** @param {HTMLElement} table */
  constructor(table) {
    this.layer = add(table, "div", "cards");
    this.layer.ariaHidden = "true";
  }

  /** @param {string} card */
  elementOf(card) {
    return this.#laid.get(card)?.element;
  }

  /**
   * Whatever moved last lies highest, so it flies over the rest.
   * @param {string} card @param {string} pile @param {Place} box @param {string} [under] the card that it lies on
   */
  lay(card, pile, box, under) {
    const laid = this.#laid.get(card) ?? this.#bringIn(card, pile);
    if (laid.pile !== pile || laid.level <= (this.#laid.get(under ?? "")?.level ?? 0)) this.raise(card);
    laid.pile = pile;
    place(laid.element, box);
    return laid.element;
  }

  /** @param {string} card */
  raise(card) {
    const laid = this.#laid.get(card);
    if (laid && (!laid.level || laid.level < this.#highest)) laid.element.style.zIndex = String((laid.level = ++this.#highest));
  }

  /** @param {Set<string>} cards */
  keepOnly(cards) {
    for (const [card, { element }] of this.#laid) {
      if (cards.has(card)) continue;
      element.remove();
      this.#laid.delete(card);
    }
  }

  /** A card that has been shown takes over from the one that lay face down for it. @param {string} card @param {string} pile */
  #bringIn(card, pile) {
    const standIn = isFaceDown(card) ? null : [...this.#laid].find(([other, laid]) => isFaceDown(other) && laid.pile === pile);
    const laid = standIn?.[1] ?? { element: add(this.layer, "div", ""), pile: "", level: 0 };
    paint(laid.element, card);
    if (standIn) {
      this.#laid.delete(standIn[0]);
      flip(laid.element);
    }
    this.#laid.set(card, laid);
    return laid;
  }
}
