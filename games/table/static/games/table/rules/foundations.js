// Foundations on which each card has one place, such as one for each suit from ace to king.
import { gettext, interpolate } from "../../../site/i18n.js";
import { cardOf, KING, nextRank, rankOf, SUITS, suitOf } from "../cards.js";
import { label, suitName } from "../naming.js";
import { isFoundation, numberOf } from "../position.js";
/** @import { Position } from "../types.js" */

/** With the ace after the king. @param {string} first @param {number} lastRank */
export function inSuit(first, lastRank) {
  const length = ((lastRank - rankOf(first) + KING) % KING) + 1;
  return Array.from({ length }, (_, step) => cardOf(nextRank(rankOf(first), step), suitOf(first)));
}

export class Foundations {
  /** @param {string[][]} orders each one's cards when it is complete @param {(foundation: string) => string} nameOf */
  constructor(orders, nameOf) {
    this.orders = orders;
    this.nameOf = nameOf;
    this.homes = new Map(orders.flatMap((order, index) => order.map((card) => [card, `f${index + 1}`])));
  }

  /** @param {string} card */
  home = (card) => this.homes.get(card) ?? "";

  /** The card's foundation, if it can go up now. @param {Position} position @param {string} card */
  targets(position, card) {
    return this.next(position, this.home(card)) === card ? [this.home(card)] : [];
  }

  /** @param {Position} position @param {string} card */
  whyNot(position, card) {
    const first = this.next(position, this.home(card)) ?? card;
    return interpolate(gettext("%(first)s must go up before %(card)s."), { first: label(first), card: label(card) });
  }

  /** @param {Position} position @param {string} foundation */
  nextOn = (position, foundation) => {
    const card = this.next(position, foundation);
    return card ? interpolate(gettext("Next here is %(card)s."), { card: label(card) }) : gettext("That foundation is complete.");
  };

  /** @param {Position} position @param {string} foundation */
  next(position, foundation) {
    return this.orders[numberOf(foundation) - 1].at(position.piles[foundation].length);
  }
}

/** @param {string} pile */
export const suitEmblem = (pile) => (isFoundation(pile) ? SUITS[numberOf(pile) - 1] : "");

export const BY_SUIT = new Foundations(
  [...SUITS].map((suit) => inSuit(cardOf(1, suit), KING)),
  (foundation) => interpolate(gettext("the foundation of %(suit)s"), { suit: suitName(suitEmblem(foundation)) }),
);
