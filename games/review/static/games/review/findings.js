// What a review found, in words.
import { gettext, interpolate } from "../../site/i18n.js";
import { describeMove } from "../table/words.js";
/** @import { Line } from "./line.js" */

/**
 * @typedef {{at: number, kind: "lost" | "mistake" | "bad_luck" | "needless", text: string, better: string[]}} Remark
 *
 * @typedef {object} Findings as GET /attempts/{id}/review gives them
 * @property {number | null} lost_at
 * @property {string | null} better
 * @property {number | null} par
 * @property {boolean} par_is_fewest
 * @property {number[]} chances
 * @property {Remark[]} remarks
 */

/** @param {Remark} remark @param {Line} played */
export function headingOf({ at, kind }, played) {
  const kinds = {
    lost: gettext("Lost here"),
    mistake: gettext("Could be better"),
    bad_luck: gettext("Bad luck"),
    needless: gettext("Needless"),
  };
  const place = at < played.entries.length ? interpolate(gettext("Move %(number)s"), { number: at + 1 }) : gettext("At the end");
  return `${place} · ${kinds[kind]}`;
}

/** @param {Findings} findings @param {Line} played @param {boolean} won */
export function verdictOf({ lost_at: at, better, remarks }, played, won) {
  if (won) {
    const count = remarks.filter(({ kind }) => kind === "needless").length;
    if (!count) return gettext("It came out. Well played!");
    return interpolate(gettext("It came out, and would have without %(count)s of your moves."), { count });
  }
  if (at === null) return gettext("We found no single move that lost this game.");
  const before = played.positions[at];
  const lost = interpolate(gettext("The game was lost at move %(number)s: %(move)s."), { number: at + 1, move: describeMove(before, played.entries[at]) });
  return better ? `${lost} ${interpolate(gettext("Better: %(move)s."), { move: describeMove(before, better) })}` : lost;
}
