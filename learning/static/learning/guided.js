// A guided game: the table takes only the move that the coach asks for.
import { remember } from "../accounts/device.js";
import { loadGame } from "../games/table/catalog.js";
import { find } from "../games/table/drawing/elements.js";
import { isFoundation, topOf } from "../games/table/position.js";
import { prepareForOffline } from "../games/table/sync/held.js";
import { request } from "../site/api.js";
import { gettext, interpolate } from "../site/i18n.js";
import { Coach, faultOf } from "./coach.js";
import { LocalTable } from "./local-table.js";
/** @import { Position } from "../games/table/types.js" */

/** @typedef {{move: string, why: string, how: string, position: Position}} Step its position is the one after it */

const { game = "" } = find(".coach").dataset;
const [reply] = await Promise.all([request("GET", `/guided/${game}`).catch(() => null), loadGame(game)]);
const table = new LocalTable(game);
const coach = new Coach(table, { again: () => location.reload() });

/** One empty pile is as good as another. @param {Position} position @param {string} move @param {string} wanted */
function isAsGood(position, move, wanted) {
  const [[source, target], [wantedSource, wantedTarget]] = [move.split("-"), wanted.split("-")];
  const isGap = (/** @type {string | undefined} */ pile) => pile && !isFoundation(pile) && !topOf(position, pile);
  return move === wanted || Boolean(source === wantedSource && isGap(target) && isGap(wantedTarget));
}

/** @param {Position} position @param {Step[]} steps @param {number} at */
function instruct(position, steps, at) {
  const { move: wanted, why, how, position: after } = steps[at];
  coach.count(interpolate(gettext("%(step)s of %(steps)s"), { step: at + 1, steps: steps.length }));
  coach.say({ text: why, stressed: how, quiet: ["skip"] });
  table.view.light(wanted);
  table.onMove = (move) => {
    if (!isAsGood(position, move, wanted)) return table.notes.say(gettext("That move is allowed, but follow the guide for now."));
    table.play(wanted, after);
    return at + 1 < steps.length ? instruct(after, steps, at + 1) : finish();
  };
}

function finish() {
  table.onMove = null;
  table.speaker.play("win");
  table.view.celebrate();
  coach.count("");
  coach.say({ title: gettext("Solved!"), text: gettext("Now you know the rules. A real deal is the same, with more cards."), offers: ["play", "lessons"], mood: "right" });
}

remember(`guided:${game}`, true);
if (reply?.ok) {
  table.show(reply.body.position, true);
  instruct(reply.body.position, reply.body.steps, 0);
  prepareForOffline();
} else {
  coach.say({ text: faultOf(reply), offers: ["again", "skip"] });
}
