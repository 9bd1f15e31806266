// Fills in each `.starts-in` on the page, also those that come later. It goes by the server's clock.
import { gettext, interpolate, ngettext } from "../site/i18n.js";

const DAY_SECONDS = 86_400;

let aheadMs = 0;

/** @param {number} seconds */
function worded(seconds) {
  const days = Math.round(seconds / DAY_SECONDS);
  if (seconds >= DAY_SECONDS) return interpolate(ngettext("in %(days)s day", "in %(days)s days", days), { days });
  if (seconds <= 0) return gettext("Any moment");
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const parts = hours ? [hours, minutes, seconds % 60] : [minutes, seconds % 60];
  return parts.map((part, place) => String(part).padStart(place ? 2 : 1, "0")).join(":");
}

export function drawCountdowns() {
  for (const clock of document.querySelectorAll(".starts-in")) {
    const text = worded(Math.ceil((Date.parse(clock.getAttribute("data-at") ?? "") - Date.now() - aheadMs) / 1000));
    if (clock.textContent !== text) clock.textContent = text;
  }
}

/** The header has whole seconds, so a device that is nearly right is left alone. */
async function setClock() {
  const response = await fetch("/healthz", { method: "HEAD", cache: "no-store" });
  const ahead = Date.parse(response.headers.get("Date") ?? "") + 500 - Date.now();
  if (Math.abs(ahead) > 3000) aheadMs = ahead;
}

drawCountdowns();
setInterval(drawCountdowns, 250);
setClock().catch(() => {});
