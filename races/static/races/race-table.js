// The table in a race: a countdown, then an ordinary attempt with the rivals' progress beside it.
import { loadGame } from "../games/table/catalog.js";
import { find, write } from "../games/table/drawing/elements.js";
import { Table } from "../games/table/table.js";
import { request } from "../site/api.js";
import { gettext, interpolate } from "../site/i18n.js";
import { drawLanes, follow, raceOnPage, runClock } from "./following.js";

const ASK_AGAIN_MS = 250;
const AFTER_A_FAILURE_MS = 1000;
const TIME_TO_READ_MS = 5000;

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

let newest = raceOnPage();
let toldAt = 0;

/** A move clears the note, so in its first seconds it is put back. */
function tellOfWinner() {
  const winner = newest.players.find((row) => row.status === "won" && row.rank === 1 && row.seat !== newest.seat);
  const isTold = toldAt && (Date.now() > toldAt + TIME_TO_READ_MS || !table.notes.element.hidden);
  if (isTold || !winner || table.stage.dataset.phase !== "playing") return;
  toldAt ||= Date.now();
  const text = gettext("%(name)s has won. Play on for your place: two minutes without a move can end the race.");
  table.notes.say(interpolate(text, { name: winner.player ?? "" }), { lasting: true });
}

table.showBacks(game);
for (const type of ["over", "change"]) table.addEventListener(type, leaveIfDone);
table.addEventListener("change", tellOfWinner);
drawLanes(raceOnPage());
follow(`/races/${raceOnPage().id}`, (now) => {
  drawLanes(now);
  newest = now;
  tellOfWinner();
  if (now.status === "over") table.session?.catchUp();
});
await countDown();
await takeCards();
tellOfWinner();
