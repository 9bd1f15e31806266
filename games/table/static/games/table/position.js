// What can be said of a position in any game.
import { PACK_SIZE } from "./cards.js";
/** @import { Position } from "./types.js" */

export const HAND = "h";
/** Where hidden cards come from, by a turn or a redeal. The server's positions have no such pile. */
export const STOCK = "stock";

/** @param {string} letter @param {number} count */
export const pileNames = (letter, count) => Array.from({ length: count }, (_, index) => `${letter}${index + 1}`);

/** @param {string} pile */
export const numberOf = (pile) => Number(pile.slice(1));

/** @param {string} pile */
export const isFoundation = (pile) => pile[0] === "f";

/** @param {string} entry */
export const isReveal = (entry) => entry === "turn" || entry === "redeal";

/** A move is a card's. A turn, a redeal or an undo is none. @param {string[]} entries */
export const movesAmong = (entries) => entries.filter((entry) => entry.includes("-")).length;

/** @param {Position} position @param {string} pile */
export const topOf = (position, pile) => position.piles[pile]?.at(-1);

/** @param {Position} position @param {string} card */
export const pileOf = (position, card) => Object.keys(position.piles).find((pile) => position.piles[pile].includes(card));

/** @param {Position} position */
export function cardsUp({ piles }) {
  return Object.keys(piles).filter(isFoundation).reduce((sum, pile) => sum + piles[pile].length, 0);
}

/** @param {Position} position */
export const isWon = (position) => cardsUp(position) === PACK_SIZE;

/** It asks no rule. @param {Position} position @param {string} move as in "t3-f2" @returns {Position} */
export function moved(position, move) {
  const [source, target] = move.split("-");
  const { piles } = position;
  const changed = { [source]: piles[source].slice(0, -1), [target]: [...piles[target], ...piles[source].slice(-1)] };
  return { ...position, piles: { ...piles, ...changed } };
}
