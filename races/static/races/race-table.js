// The table in a race: a countdown, then an ordinary attempt with the rivals' progress beside it.
import { loadGame } from "../games/table/catalog.js";
import { find, write } from "../games/table/drawing/elements.js";
import { Table } from "../games/table/table.js";
import { request } from "../site/api.js";
import { drawLanes, follow, raceOnPage, runClock } from "./following.js";

const ASK_AGAIN_MS = 250;
const AFTER_A_FAILURE_MS = 1000;

const { game = "", attempt, race = "" } = find(".rivals").dataset;
await loadGame(game);
const table = new Table(game);
const startsAt = runClock(find(".time-left"), Date.now());

/** @param {number} ms */
const pause = (ms) => new Promise((resolve) => setTimeout(resolve, ms));

async function countDown() {
  for (let left; (left = startsAt - Date.now()) > 0; await pause(left % 1000 || 1000)) {
    write(find(".countdown"), Math.ceil(left / 1000));
  }
}

/** The server hands out no card before its own clock says so. */
async function takeCards() {
  for (;;) {
    const reply = await request("GET", `/attempts/${attempt}`).catch(() => null);
    if (reply?.ok) return table.open(reply.body, !reply.body.log.length);
    if (reply?.status === 404 || reply?.status === 401) return location.replace(race);
    await pause(reply?.status === 409 ? ASK_AGAIN_MS : AFTER_A_FAILURE_MS);
  }
}

/** Not before the server has every move. */
function leaveIfDone() {
  if (table.stage.dataset.phase === "over" && !table.session?.pending.length) location.replace(race);
}

table.showBacks(game);
for (const type of ["over", "change"]) table.addEventListener(type, leaveIfDone);
drawLanes(raceOnPage());
follow(raceOnPage().id, (now) => {
  drawLanes(now);
  if (now.status === "over") table.session?.catchUp();
});
await countDown();
await takeCards();
