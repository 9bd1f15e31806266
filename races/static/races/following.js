// Keeps a page told of its race: by the socket, and by asking while the socket is away.
import { watch } from "../site/socket.js";
import { request } from "../site/api.js";

/**
 * @typedef {object} Line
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
 * @property {Line[]} players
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
    else if (reply?.status === 404) location.reload();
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
