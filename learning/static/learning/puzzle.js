// The page of a game's puzzles.
import { find } from "../games/table/drawing/elements.js";
import { gettext, interpolate } from "../site/i18n.js";
import { faultOf } from "./coach.js";
import { call, Quiz } from "./quiz.js";
/** @import { Position } from "../games/table/types.js" */

/** @param {{position: Position, own: boolean, one_answer: boolean}} puzzle */
function questionOf({ position, own, one_answer: oneAnswer }) {
  const keeps = oneAnswer ? gettext("One of these moves keeps the win. Which?") : gettext("Some of these moves lose. Find one that keeps the win.");
  const question = position.stock ? gettext("Where the turned card goes makes a big difference. Find the best move.") : keeps;
  return own ? `${gettext("This is where one of your own games went wrong.")} ${question}` : question;
}

/** @param {{rating: number, change?: number}} reply */
function showRating({ rating, change }) {
  const changed = change ? ` (${change > 0 ? "+" : "−"}${Math.abs(change)})` : "";
  quiz.coach.count(interpolate(gettext("Rating %(rating)s"), { rating }) + changed);
}

const quiz = await Quiz.open(async () => {
  const reply = await call("POST", "/puzzles/next", { game: find(".coach").dataset.game });
  if (!reply?.ok) return faultOf(reply);
  showRating(reply.body);
  return { position: reply.body.position, text: questionOf(reply.body), answerAt: `/puzzles/${reply.body.id}/answer` };
});
quiz.addEventListener("answered", (event) => showRating(/** @type {CustomEvent} */ (event).detail));
await quiz.next();
