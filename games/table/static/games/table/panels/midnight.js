// The time to the next deal, by the server's clock, since the device's own may be wrong.
import { write } from "../drawing/elements.js";
import { duration } from "../words.js";
/** @import { Today } from "../types.js" */

/** @param {Today} today @param {(now: number) => void} onTick with the server's time @param {() => void} onMidnight */
export function watchMidnight({ now, ends_at }, onTick, onMidnight) {
  const ahead = Date.parse(now) - Date.now();
  let isPast = false;
  const tick = () => {
    const left = Date.parse(ends_at) - (Date.now() + ahead);
    for (const clock of document.querySelectorAll("[data-countdown]")) write(clock, duration(left));
    onTick(Date.now() + ahead);
    if (left > 0 || isPast) return;
    isPast = true;
    onMidnight();
  };
  tick();
  setInterval(tick, 1000);
}
