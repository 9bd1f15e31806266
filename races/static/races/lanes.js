// The racers' progress and the race's clock, on the table and for those who watch.
/** @import { Race } from "./following.js" */

/** @param {Race} race */
export function drawLanes(race) {
  for (const line of race.players) {
    const lane = document.querySelector(`.lane[data-seat="${line.seat}"]`);
    if (!(lane instanceof HTMLElement)) continue;
    lane.dataset.status = line.status;
    lane.style.setProperty("--rank", String(line.rank ?? 0));
    lane.querySelector("progress")?.setAttribute("value", String(line.cards_up));
    lane.querySelector(".cards-up")?.replaceChildren(String(line.cards_up));
    if (line.player) lane.querySelector("bdi")?.replaceChildren(line.player);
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
