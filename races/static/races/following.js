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
 * @property {string | null} tournament
 * @property {string | null} rematch
 * @property {string | null} rematch_status
 * @property {number | null} seat
 * @property {Row[]} players
 */

const ASK_EVERY_MS = 2000;
// As in races/replies.py.
const LEADERS = 3;
const NEAREST = 2;

/** @returns {Race} the race as the server drew it on this page */
export function raceOnPage() {
  return JSON.parse(document.getElementById("race-state")?.textContent ?? "");
}

/**
 * @param {string} path of a race or a tournament, as in "/races/…"
 * @param {(news: any) => void} onNews @param {(offline: boolean) => void} [onOffline]
 * @returns {() => void} stops following
 */
export function follow(path, onNews, onOffline = () => {}) {
  let live = false;
  let stopped = false;

  async function ask() {
    const reply = await request("GET", path).catch(() => null);
    if (live || stopped) return;
    onOffline(!reply?.ok);
    if (reply?.ok) onNews(reply.body);
    else if (reply?.status === 404 || reply?.status === 401) location.reload();
  }

  async function keepAsking() {
    if (stopped) return;
    if (!live && !document.hidden) await ask();
    setTimeout(keepAsking, ASK_EVERY_MS);
  }

  const stopWatching = watch(`/ws${path}`, onNews, (state) => {
    live = state === "live";
    if (live) onOffline(false);
  });
  setTimeout(keepAsking, ASK_EVERY_MS);
  return () => {
    stopped = true;
    stopWatching();
  };
}

// The racers' progress and the race's clock, on the table and for those who watch.

/** @param {Race} race */
export function drawLanes(race) {
  const rows = race.tournament ? lineUp(race) : race.players;
  for (const row of rows) {
    const lane = document.querySelector(`.lane[data-seat="${row.seat}"]`);
    if (!(lane instanceof HTMLElement)) continue;
    lane.dataset.status = row.status;
    lane.style.setProperty("--rank", String(row.rank ?? 0));
    lane.querySelector(".lane-rank")?.replaceChildren(String(row.rank ?? ""));
    lane.querySelector("progress")?.setAttribute("value", String(row.cards_up));
    lane.querySelector(".cards-up")?.replaceChildren(String(row.cards_up));
    if (row.player) lane.querySelector("bdi")?.replaceChildren(row.player);
  }
}

/**
 * Gives a round's lanes to the leaders and those nearest. The socket sends only these, but the API sends all.
 * @param {Race} race
 */
function lineUp(race) {
  const list = document.querySelector(".lanes");
  const blank = document.querySelector("#blank-lane");
  if (!list || !(blank instanceof HTMLTemplateElement)) return [];
  const all = [...race.players].sort((one, other) => (one.rank ?? 0) - (other.rank ?? 0));
  const own = Math.max(0, all.findIndex((row) => row.seat === race.seat));
  const width = 2 * NEAREST + 1;
  const first = Math.max(LEADERS, Math.min(own - NEAREST, all.length - width));
  const rows = [...all.slice(0, LEADERS), ...all.slice(first, first + width)];
  const lanes = rows.map((row) => {
    const found = list.querySelector(`[data-seat="${row.seat}"]`) ?? blank.content.firstElementChild?.cloneNode(true);
    const lane = /** @type {HTMLElement} */ (found);
    const place = all.indexOf(row);
    lane.dataset.seat = String(row.seat);
    // Where only a few fit: the leader, then the one to catch, then the one behind.
    lane.style.setProperty("--urgency", String(place && 2 * Math.abs(place - own) - Number(place < own)));
    return lane;
  });
  if (lanes.length !== list.children.length || lanes.some((lane, place) => lane !== list.children[place])) list.replaceChildren(...lanes);
  return rows;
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
