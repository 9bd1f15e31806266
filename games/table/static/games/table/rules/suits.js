// Four foundations, one for each suit, built from ace to king.
import { gettext, interpolate } from "../../../site/i18n.js";
import { cardOf, KING, SUITS, suitOf } from "../cards.js";
import { label, suitName } from "../naming.js";
import { numberOf } from "../position.js";
/** @import { Position } from "../types.js" */

/** @param {string} card */
export const suitFoundation = (card) => `f${SUITS.indexOf(suitOf(card)) + 1}`;

/** @param {string} foundation */
export const suitOfFoundation = (foundation) => SUITS[numberOf(foundation) - 1];

/** @param {Position} position @param {string} foundation */
export function nextInSuit(position, foundation) {
  const height = position.piles[foundation].length;
  return height < KING ? cardOf(height + 1, suitOfFoundation(foundation)) : null;
}

/** @param {string} foundation */
export function suitFoundationName(foundation) {
  return interpolate(gettext("the foundation of %(suit)s"), { suit: suitName(suitOfFoundation(foundation)) });
}

/** @param {string | null} card the one that a foundation needs */
export function sayNext(card) {
  return card ? interpolate(gettext("Next here is %(card)s."), { card: label(card) }) : gettext("That foundation is complete.");
}

/** @param {string | null} first @param {string} card */
export function sayNotYet(first, card) {
  return interpolate(gettext("%(first)s must go up before %(card)s."), { first: label(first ?? card), card: label(card) });
}
