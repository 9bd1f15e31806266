// Grandfather's Clock and Flower Garden: open columns, built down whatever the suit.
import { gettext, interpolate } from "../../../site/i18n.js";
import { cardOf, KING, nextRank, rankOf, SUITS, suitOf } from "../cards.js";
import { label, rankName } from "../naming.js";
import { isFoundation, numberOf, topOf } from "../position.js";
import { sayNext, sayNotYet, suitFoundationName, suitOfFoundation } from "./suits.js";
/** @import { Position, Rules } from "../types.js" */

const DIAL = ["TH", "JS", "QD", "KC", "2H", "3S", "4D", "5C", "6H", "7S", "8D", "9C"];

/** With the ace after the king. @param {string} first @param {number} lastRank */
function inSuit(first, lastRank) {
  const length = ((lastRank - rankOf(first) + KING) % KING) + 1;
  return Array.from({ length }, (_, step) => cardOf(nextRank(rankOf(first), step), suitOf(first)));
}

/**
 * @param {string[][]} orders each foundation when it is complete
 * @param {boolean} kingOnAce @param {(foundation: string) => string} foundationName
 * @returns {Rules}
 */
function columnRules(orders, kingOnAce, foundationName) {
  const homes = new Map(orders.flatMap((order, index) => order.map((card) => [card, `f${index + 1}`])));
  const home = (/** @type {string} */ card) => homes.get(card) ?? "";
  const parentRank = (/** @type {string} */ card) => (rankOf(card) < KING || kingOnAce ? nextRank(rankOf(card)) : 0);
  /** @param {Position} position @param {string} foundation */
  const nextCard = (position, foundation) => orders[numberOf(foundation) - 1][position.piles[foundation].length] ?? null;

  return {
    home,
    reversible: true,
    parents: (card) => (parentRank(card) ? [...SUITS].map((suit) => cardOf(parentRank(card), suit)) : []),

    targets(position, _source, card) {
      const columns = Object.keys(position.piles).filter((pile) => pile[0] === "t");
      const filled = columns.filter((column) => topOf(position, column));
      return [
        ...(nextCard(position, home(card)) === card ? [home(card)] : []),
        ...filled.filter((column) => rankOf(topOf(position, column) ?? "") === parentRank(card)),
        ...columns.filter((column) => !filled.includes(column)),
      ];
    },

    whyNot(position, _source, target, card) {
      if (target?.[0] === "b") return gettext("No card goes back to the bouquet.");
      if (target && isFoundation(target)) return sayNotYet(nextCard(position, home(card)), card);
      const values = { card: label(card), rank: rankName(parentRank(card)) };
      if (!parentRank(card)) return interpolate(gettext("%(card)s goes only to an empty column or its foundation."), values);
      return interpolate(gettext("%(card)s goes only on any %(rank)s, or in an empty column."), values);
    },

    pileName(pile) {
      if (isFoundation(pile)) return foundationName(pile);
      const template = pile[0] === "b" ? gettext("bouquet %(number)s") : gettext("column %(number)s");
      return interpolate(template, { number: numberOf(pile) });
    },

    nextOn: (position, foundation) => sayNext(nextCard(position, foundation)),
  };
}

/** @type {Rules} */
export const GRANDFATHERS_CLOCK = {
  ...columnRules(
    DIAL.map((first, index) => inSuit(first, index + 1)),
    true,
    (foundation) => interpolate(gettext("%(hour)s o’clock"), { hour: numberOf(foundation) }),
  ),
  caption(position, pile) {
    if (!isFoundation(pile)) return "";
    return rankOf(topOf(position, pile) ?? "?") === numberOf(pile) ? "✓" : String(numberOf(pile));
  },
};

/** @type {Rules} */
export const FLOWER_GARDEN = {
  ...columnRules([...SUITS].map((suit) => inSuit(cardOf(1, suit), KING)), false, suitFoundationName),
  emblem: (pile) => (isFoundation(pile) ? suitOfFoundation(pile) : ""),
};
