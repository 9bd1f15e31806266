// Whether any move leads anywhere, in games where cards can be shuffled to and fro for ever.
import { isFoundation, moved } from "../position.js";
import { cardMoves } from "./mirror.js";
/** @import { Position } from "../types.js" */

const MOST_POSITIONS = 20_000;
const POSITIONS_A_SLICE = 20;

/**
 * It pauses often, so that the caller can let input through.
 * @param {Position} start
 * @returns {Generator<undefined, boolean>} true only if it is certain that no card can ever go up
 */
export function* searchDeadEnd(start) {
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
