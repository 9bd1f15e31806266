// A review's findings in words: what it leads with, and the heading of each remark.
import { gettext, interpolate, ngettext } from "../../site/i18n.js";
import { describeMove } from "../table/words.js";
import { moveNumber, movesAfter } from "./track.js";
/** @import { Line } from "./track.js" */

/**
 * @typedef {object} Remark
 * @property {number} at
 * @property {"lost" | "mistake" | "bad_luck" | "needless"} kind
 * @property {string} text
 * @property {string[]} better
 * @property {number} cost
 * @property {string[]} foundations
 *
 * @typedef {object} Findings as GET /attempts/{id}/review gives them
 * @property {number | null} par
 * @property {boolean} par_is_fewest
 * @property {number[]} chances
 * @property {Remark[]} remarks
 * @property {number | null} lead
 * @property {number} spare_moves
 * @property {number[]} choices
 * @property {Record<string, string>[]} plans
 */

/** @param {Findings} findings @param {Line} played @param {boolean} isWon */
export function verdictOf({ lead, remarks, par, spare_moves: spare }, { entries, positions }, isWon) {
  if (isWon) return onWinning(movesAfter(entries, entries.length), spare, par);
  if (lead === null) return gettext("We found no single move that lost this game.");
  const { at, kind, better } = remarks[lead];
  if (kind === "bad_luck") return gettext("It was bad luck. We found no mistake that lost this game.");
  if (at >= entries.length) return gettext("You gave up too soon.");
  const number = moveNumber(entries, at);
  if (!number) return gettext("You redealt too soon.");
  const words = kind === "lost" ? gettext("The game was lost at move %(number)s: %(move)s.") : gettext("It slipped at move %(number)s: %(move)s.");
  const slip = interpolate(words, { number, move: describeMove(positions[at], entries[at]) });
  return better.length ? `${slip} ${interpolate(gettext("Better: %(move)s."), { move: describeMove(positions[at], better[0]) })}` : slip;
}

/** @param {number} moves @param {number} spare @param {number | null} par */
function onWinning(moves, spare, par) {
  const values = { moves, par: par ?? moves, fewer: moves - spare };
  if (spare && par !== null && moves <= par) return interpolate(gettext("Solved in %(moves)s moves. Well played! It can even be done in %(fewer)s."), values);
  if (spare) return interpolate(gettext("Solved in %(moves)s moves. It can be done in %(fewer)s."), values);
  return moves > values.par ? interpolate(gettext("Solved in %(moves)s moves. Par is %(par)s."), values) : gettext("Solved. Well played!");
}

/** @param {Remark} remark @param {Line} played */
export function headingOf({ at, kind, cost }, { entries }) {
  const kinds = {
    lost: gettext("Lost here"),
    mistake: gettext("Could be better"),
    bad_luck: gettext("Bad luck"),
    needless: interpolate(ngettext("%(count)s move extra", "%(count)s moves extra", cost), { count: cost }),
  };
  return `${placeOf(entries, at)} · ${kinds[kind]}`;
}

/** @param {string[]} entries @param {number} at */
function placeOf(entries, at) {
  const [number, before] = [moveNumber(entries, at), movesAfter(entries, at)];
  if (at >= entries.length) return gettext("At the end");
  if (number) return interpolate(gettext("Move %(number)s"), { number });
  return before ? interpolate(gettext("After move %(number)s"), { number: before }) : gettext("At the start");
}
