// A tournament's page. The server draws it; this asks for it anew when it has changed, and leads a player to the table.
import { askSparingly } from "../leaderboards/asking.js";
import { drawLanes, follow, raceOnPage, runClock } from "../races/following.js";
import { renewParts, tellNews } from "../races/parts.js";
import "../site/link.js";
import { drawCountdowns } from "./countdown.js";

/**
 * @typedef {object} Tournament
 * @property {string} id
 * @property {string} status
 * @property {number | null} round
 * @property {string | null} next_round_at
 * @property {string[]} races
 * @property {object[]} players
 * @property {boolean} joined
 * @property {boolean} seated
 */

/** @returns {Tournament} */
const onPage = () => JSON.parse(document.getElementById("tournament-state")?.textContent ?? "");

/** @param {Tournament} tournament */
const outline = ({ status, round, next_round_at, races, players, joined }) => JSON.stringify([status, round, next_round_at, races, players, joined]);

let submitting = false;
let stopFollowingRound = () => {};

function followRound() {
  stopFollowingRound();
  const clock = document.querySelector(".time-left");
  if (!(clock instanceof HTMLElement)) return;
  runClock(clock, Date.now());
  stopFollowingRound = follow(`/races/${raceOnPage().id}`, drawLanes);
}

const renewLater = askSparingly(async () => {
  if (submitting) return;
  await renewParts();
  drawCountdowns();
  followRound();
  tellNews();
});

/** @param {Tournament} tournament */
function show(tournament) {
  // A form on its way leads to the new page itself, and must not be cut off.
  if (submitting) return;
  if (tournament.seated && tournament.races.length > onPage().races.length) location.replace(`/races/${tournament.races.at(-1)}/table/`);
  else if (outline(tournament) !== outline(onPage())) renewLater(tournament.players.length);
}

document.addEventListener("submit", () => (submitting = true));
addEventListener("pageshow", (event) => event.persisted && location.reload());
followRound();
follow(`/tournaments/${onPage().id}`, show, (offline) => document.getElementById("race-offline")?.toggleAttribute("hidden", !offline));
