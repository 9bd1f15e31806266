// Keeps a page told of its race: by the socket, and by asking while the socket is away.
import { watch } from "../site/socket.js";
import { request } from "../site/api.js";

/**
 * @typedef {object} Row
 * @property {number} seat
 * @property {string | null} player
 * @property {"waiting" | "playing" | "won" | "ended"} status
 * @property {number} cards_up
 * @property {number | null} rank
 *
 * @typedef {object} Race
 * @property {string} id
 * @property {"waiting" | "running" | "over"} status
 * @property {string | null} starts_at
 * @property {boolean} host_away
 * @property {string | null} rematch
 * @property {number | null} seat
 * @property {Row[]} players
 */

const ASK_EVERY_MS = 2000;

/** @returns {Race} the race as the server drew it on this page */
export function raceOnPage() {
  return JSON.parse(document.getElementById("race-state")?.textContent ?? "");
}

/** @param {string} id @param {(race: Race) => void} onRace @param {(offline: boolean) => void} [onOffline] */
export function follow(id, onRace, onOffline = () => {}) {
  let live = false;

  async function ask() {
    const reply = await request("GET", `/races/${id}`).catch(() => null);
    if (live) return;
    onOffline(!reply?.ok);
    if (reply?.ok) onRace(reply.body);
    else if (reply?.status === 404 || reply?.status === 401) location.reload();
  }

  async function keepAsking() {
    if (!live && !document.hidden) await ask();
    setTimeout(keepAsking, ASK_EVERY_MS);
  }

  watch(`/ws/races/${id}`, onRace, (state) => {
    live = state === "live";
    if (live) onOffline(false);
  });
  setTimeout(keepAsking, ASK_EVERY_MS);
}

// The racers' progress and the race's clock, on the table and for those who watch.

/** @param {Race} race */
export function drawLanes(race) {
  for (const row of race.players) {
    const lane = document.querySelector(`.lane[data-seat="${row.seat}"]`);
    if (!(lane instanceof HTMLElement)) continue;
    lane.dataset.status = row.status;
    lane.style.setProperty("--rank", String(row.rank ?? 0));
    lane.querySelector("progress")?.setAttribute("value", String(row.cards_up));
    lane.querySelector(".cards-up")?.replaceChildren(String(row.cards_up));
    if (row.player) lane.querySelector("bdi")?.replaceChildren(row.player);
  }
}

/**
 * Runs the clock that the server drew, from the server's times, since the device's own may be wrong.
 * @param {HTMLElement} clock @param {number} drawnAt by `Date.now()`
 * @returns {number} the start, by `Date.now()`
 */
export function runClock(clock, drawnAt) {
  const startsAt = drawnAt + Number(clock.dataset.startsIn);
  const closesAt = drawnAt + Number(clock.dataset.closesIn);
  (function tick() {
    const left = Math.max(0, closesAt - Math.max(Date.now(), startsAt));
    const seconds = Math.ceil(left / 1000);
    clock.textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
    clock.classList.toggle("short", seconds <= 60);
    if (left && clock.isConnected) setTimeout(tick, left % 1000 || 1000);
  })();
  return startsAt;
}
