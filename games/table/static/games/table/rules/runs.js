// Moving a run of cards in the column games. Only one card moves at a time, so a run needs room to be taken apart.
import { GAMES } from "../catalog.js";
import { topOf } from "../position.js";
/** @import { Position } from "../types.js" */

const MOST_POSITIONS = 40_000;

/** `card` and all that lie on it, if each is built on the one before. @param {Position} position @param {string} pile @param {string} card */
export function runFrom(position, pile, card) {
  const { rules } = GAMES[position.game];
  const run = position.piles[pile].slice(position.piles[pile].indexOf(card));
  return rules.movesRuns && run.slice(1).every((next, index) => rules.parents(next).includes(run[index])) ? run : null;
}

/** The columns that take a run's lowest card. @param {Position} position @param {string} source @param {string} card */
export function placesFor(position, source, card) {
  return GAMES[position.game].rules.targets(position, source, card).filter((pile) => pile[0] === "t" && pile !== source);
}

/**
 * The fewest moves that bring the run to `target` and stir no other card. Null if there is no room.
 * @param {Position} position @param {string} source @param {string[]} run @param {string} target
 * @returns {string[] | null}
 */
export function wayOfRun(position, source, run, target) {
  const { parents } = GAMES[position.game].rules;
  const columns = Object.keys(position.piles).filter((pile) => pile[0] === "t");
  const under = (/** @type {string} */ column) => (column === source ? position.piles[source].at(-1 - run.length) : topOf(position, column));
  const takers = run.map(parents);
  // A step says in which column each card of the run lies.
  const steps = [{ places: run.map(() => source), moves: /** @type {string[]} */ ([]) }];
  const seen = new Set([String(steps[0].places)]);
  for (const { places, moves } of steps) {
    if (places.every((column) => column === target)) return moves;
    const spare = columns.find((column) => column !== target && !under(column) && !places.includes(column));
    for (const [index, from] of places.entries()) {
      if (places.lastIndexOf(from) !== index) continue;
      for (const to of columns) {
        const onTop = places.lastIndexOf(to);
        const top = onTop < 0 ? under(to) : run[onTop];
        const fits = top ? onTop < index && takers[index].includes(top) : to === target || to === spare;
        if (!fits) continue;
        const next = places.map((column, at) => (at === index ? to : column));
        if (seen.has(String(next)) || seen.size > MOST_POSITIONS) continue;
        seen.add(String(next));
        steps.push({ places: next, moves: [...moves, `${from}-${to}`] });
      }
    }
  }
  return null;
}
