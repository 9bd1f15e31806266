// A line is a run of moves with the position before each, and the one after the last.
import { isReveal, moved } from "../table/position.js";
/** @import { Position } from "../table/types.js" */

/**
 * @typedef {{entries: string[], positions: Position[]}} Line
 * @typedef {Omit<Position, "game">} Change
 */

/** @param {{opening: Position, entries: string[], changes: Change[]}} frames as games/review/viewer.py writes them @returns {Line} */
export function lineOfFrames({ opening, entries, changes }) {
  const positions = [opening];
  for (const [index, change] of changes.entries()) {
    const before = positions[index];
    positions.push({ ...before, ...change, piles: { ...before.piles, ...change.piles } });
  }
  return { entries, positions };
}

/**
 * Moves that were not played. The line stops before a turn or a redeal, whose cards nobody saw.
 * @param {Position} start @param {string[]} moves @returns {Line}
 */
export function sideLine(start, moves) {
  /** @type {Line} */
  const line = { entries: [], positions: [start] };
  for (const [index, move] of moves.entries()) {
    if (isReveal(move)) break;
    line.entries.push(move);
    line.positions.push(moved(line.positions[index], move));
  }
  return line;
}
