// The engine's move generator again, so that a move can show before the server has answered. The server has the last word.
import { isFaceDown } from "../cards.js";
import { GAMES } from "../catalog.js";
import { HAND, isFoundation, isWon, moved, STOCK, topOf } from "../position.js";
/** @import { Position } from "../types.js" */

/** Where the top card of `source` may go, foundations first. @param {Position} position @param {string} source */
export function targetsOf(position, source) {
  const card = topOf(position, source);
  if (!card || isFaceDown(card) || isFoundation(source) || source === STOCK) return [];
  return GAMES[position.game].rules.targets(position, source, card);
}

/** @param {Position} position */
export function cardMoves(position) {
  return Object.keys(position.piles).flatMap((source) => targetsOf(position, source).map((target) => `${source}-${target}`));
}

/** "turn" or "redeal", where the player may do so now. @param {Position} position */
export function openReveal(position) {
  if (position.stock && !topOf(position, HAND)) return "turn";
  return position.redeals && !isWon(position) ? "redeal" : null;
}

/** @param {Position} position */
export function legalMoves(position) {
  const reveal = openReveal(position);
  return reveal ? [...cardMoves(position), reveal] : cardMoves(position);
}

/** @param {Position} position */
export const moveUp = (position) => cardMoves(position).find((move) => move.includes("-f"));

/** The moves that play up all that can be, and where they lead. @param {Position} position */
export function playingUp(position) {
  const moves = [];
  for (let move; (move = moveUp(position)); position = moved(position, move)) moves.push(move);
  return { moves, position };
}
