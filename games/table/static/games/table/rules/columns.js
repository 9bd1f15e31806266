// Open columns, built down whatever the suit, as in Grandfather's Clock and Flower Garden.
import { gettext, interpolate } from "../../../site/i18n.js";
import { cardOf, KING, nextRank, rankOf, SUITS } from "../cards.js";
import { label, rankName } from "../naming.js";
import { isFoundation, moved, numberOf, topOf } from "../position.js";
import { cardMoves } from "./mirror.js";
/** @import { Position, Rules } from "../types.js" */
/** @import { Foundations } from "./foundations.js" */

const MOST_POSITIONS = 20_000;
const POSITIONS_A_SLICE = 20;

/** @param {Foundations} foundations @param {{kingOnAce?: boolean}} [variant] @returns {Rules} */
export function columnRules(foundations, { kingOnAce = false } = {}) {
  const parentRank = (/** @type {string} */ card) => (rankOf(card) < KING || kingOnAce ? nextRank(rankOf(card)) : 0);

  return {
    searchDeadEnd,
    movesRuns: true,
    home: foundations.home,
    nextOn: foundations.nextOn,
    parents: (card) => (parentRank(card) ? [...SUITS].map((suit) => cardOf(parentRank(card), suit)) : []),

    targets(position, _source, card) {
      const columns = Object.keys(position.piles).filter((pile) => pile[0] === "t");
      const filled = columns.filter((column) => topOf(position, column));
      return [
        ...foundations.targets(position, card),
        ...filled.filter((column) => rankOf(topOf(position, column) ?? "") === parentRank(card)),
        ...columns.filter((column) => !filled.includes(column)),
      ];
    },

    whyNot(position, _source, target, card) {
      if (target?.[0] === "b") return gettext("No card goes back to the bouquet.");
      if (target && isFoundation(target)) return foundations.whyNot(position, card);
      const values = { card: label(card), rank: rankName(parentRank(card)) };
      if (!parentRank(card)) return interpolate(gettext("%(card)s goes only to an empty column or its foundation."), values);
      return interpolate(gettext("%(card)s goes only on any %(rank)s, or in an empty column."), values);
    },

    pileName(pile) {
      if (isFoundation(pile)) return foundations.nameOf(pile);
      const template = pile[0] === "b" ? gettext("bouquet %(number)s") : gettext("column %(number)s");
      return interpolate(template, { number: numberOf(pile) });
    },
  };
}

/**
 * Cards can be moved to and fro for ever here, so a legal move may lead nowhere.
 * It pauses often, so that the caller can let input through.
 * @param {Position} start
 * @returns {Generator<undefined, boolean>} true only if it is certain that no card can ever go up
 */
function* searchDeadEnd(start) {
  const seen = new Set([keyOf(start)]);
  const queue = [start];
  for (const [index, position] of queue.entries()) {
    if (index % POSITIONS_A_SLICE === 0) yield;
    for (const move of cardMoves(position)) {
      if (move.includes("-f") || seen.size > MOST_POSITIONS) return false;
      const next = moved(position, move);
      const key = keyOf(next);
      if (!seen.has(key)) queue.push(next);
      seen.add(key);
    }
  }
  return true;
}

/** The order of the columns changes nothing, and the cards that they lack are in the bouquet. @param {Position} position */
function keyOf({ piles }) {
  const columns = Object.keys(piles).filter((pile) => !isFoundation(pile) && pile[0] !== "b");
  return columns.map((pile) => piles[pile].join("")).sort().join();
}
