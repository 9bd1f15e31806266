// A race's lobby, progress and standings. The server draws them; this asks for them anew when they have changed.
import { renewParts, tellNews } from "./parts.js";
import "../site/link.js";
import { request } from "../site/api.js";
import { drawLanes, follow, raceOnPage, runClock } from "./following.js";
/** @import { Race } from "./following.js" */

const CHECK_IN_EVERY_MS = 30_000;

let newest = raceOnPage();
let submitting = false;

/** All that only the server can draw. @param {Race} race */
function outline(race) {
  const lineUp = race.tournament ? [] : race.players.map((row) => [row.seat, row.player]);
  return JSON.stringify([race.status, race.starts_at, race.host_away, race.rematch, race.rematch_status, lineUp]);
}

function startClock() {
  const clock = document.querySelector(".time-left");
  if (clock instanceof HTMLElement) runClock(clock, Date.now());
}

/** @param {Race} race */
async function show(race) {
  const wasHosting = isHosting();
  newest = race;
  drawLanes(race);
  if (!wasHosting) checkIn();
  // A form on its way leads to the new page itself, and must not be cut off.
  if (submitting || outline(race) === outline(raceOnPage())) return;
  if (race.seat && race.starts_at && !raceOnPage().starts_at) return location.replace("table/");
  if (!(await renewParts())) return;
  if (outline(newest) === outline(raceOnPage())) drawLanes(newest);
  startClock();
  tellNews();
}

function isHosting() {
  return newest.seat === newest.players[0]?.seat && !newest.starts_at;
}

function checkIn() {
  if (isHosting() && !document.hidden) request("POST", `/races/${newest.id}/check-in`).catch(() => {});
}

document.addEventListener("submit", ({ submitter }) => {
  submitting = true;
  if (submitter?.dataset.busy) submitter.textContent = submitter.dataset.busy;
});
addEventListener("pageshow", (event) => event.persisted && location.reload());
document.addEventListener("visibilitychange", checkIn);
setInterval(checkIn, CHECK_IN_EVERY_MS);
checkIn();
startClock();
follow(`/races/${newest.id}`, show, (offline) => document.getElementById("race-offline")?.toggleAttribute("hidden", !offline));
