// The game as the player sees it: what the server has confirmed, with the waiting entries played on top.
import { faceDown } from "../cards.js";
import { HAND, isFoundation, isReveal, isWon, moved, numberOf, STOCK, topOf } from "../position.js";
/** @import { Attempt, Deal, Position } from "../types.js" */

const FAN_SIZE = 3;

/**
 * @typedef {{entry: string, index: number}} Standing a move that no undo has taken back, and its place in the log
 *
 * @typedef {object} Shown
 * @property {Position} position
 * @property {Standing[]} standing
 * @property {Standing[]} undone what Redo would play, the next one last
 * @property {number} helps
 * @property {boolean} waiting for cards that only the server knows
 * @property {"playing" | "won" | "ended"} status
 *
 * @typedef {Record<string, Position>} Swept the table before each redeal, by the moves that led to it
 */

/** @param {Standing[]} standing */
export const sweptKey = (standing) => standing.map(({ entry }) => entry).join(" ");

/** @param {Attempt} attempt @param {string[]} pending @param {Swept} swept @returns {Shown} */
export function project(attempt, pending, swept) {
  let { position, status } = attempt;
  let { helps } = attempt.score;
  /** @type {Standing[]} */
  const standing = [];
  /** @type {Standing[]} */
  let redoable = [];
  for (const [index, entry] of [...attempt.log, ...pending].entries()) {
    const taken = entry === "undo" ? standing.pop() : undefined;
    const undone = taken?.entry;
    if (taken) redoable.push(taken);
    else if (redoable.pop()?.entry !== entry) redoable = [];
    if (entry !== "undo" && entry !== "resign") standing.push({ entry, index });
    if (index < attempt.log.length) continue;
    if (entry === "resign") status = "ended";
    else if (!undone) position = after(position, entry, attempt.deal);
    else position = (undone === "redeal" && swept[sweptKey(standing)]) || before(position, undone);
    if (undone && isReveal(undone)) helps++;
  }
  const waiting = Boolean(position.piles[STOCK]) || topOf(position, HAND) === faceDown(position.stock);
  return { position, standing, undone: redoable, helps, waiting, status: isWon(position) ? "won" : status };
}

/** Without the deal, hidden cards stay face down. @param {Position} position @param {string} entry @param {Deal | null} [deal] @returns {Position} */
function after(position, entry, deal) {
  if (entry === "redeal") return deal?.redeals ? redealt(position, deal.redeals) : gathered(position, -1);
  if (entry !== "turn") return moved(position, entry);
  const stock = position.stock - 1;
  return { ...position, stock, piles: { ...position.piles, [HAND]: [deal?.stock?.at(-position.stock) ?? faceDown(stock)] } };
}

/** @param {Position} position @param {string[][]} orders of the whole pack, one for each redeal @returns {Position} */
function redealt(position, orders) {
  const { piles, redeals } = gathered(position, -1);
  const left = orders[orders.length - position.redeals].filter((card) => piles[STOCK].includes(card));
  delete piles[STOCK];
  for (const fan of Object.keys(piles).filter((pile) => !isFoundation(pile))) piles[fan] = left.slice(FAN_SIZE * (numberOf(fan) - 1), FAN_SIZE * numberOf(fan));
  return { ...position, redeals, piles };
}

/** @param {Position} position @param {string} entry @returns {Position} */
function before(position, entry) {
  if (entry === "redeal") return gathered(position, 1);
  if (entry === "turn") return { ...position, stock: position.stock + 1, piles: { ...position.piles, [HAND]: [] } };
  return moved(position, entry.split("-").reverse().join("-"));
}

/** With the cards face down on the redeal pile. @param {Position} position @param {number} redealsMore @returns {Position} */
function gathered(position, redealsMore) {
  const piles = { ...position.piles };
  const swept = Object.keys(piles).filter((pile) => !isFoundation(pile));
  const cards = swept.flatMap((pile) => piles[pile]);
  for (const pile of swept) piles[pile] = [];
  return { ...position, redeals: position.redeals + redealsMore, piles: { ...piles, [STOCK]: cards } };
}
