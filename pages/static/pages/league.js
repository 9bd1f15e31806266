// A league's page. The server draws its overview once for all members, and sends it again when it changes.
import { watch } from "../site/socket.js";
import "../site/link.js";

const overview = /** @type {HTMLElement} */ (document.getElementById("overview"));
const { league, season = "", me } = overview.dataset;

function markOwnLines() {
  for (const row of overview.querySelectorAll("tr:not(.house)")) row.classList.toggle("me", row.querySelector("bdi")?.textContent === me);
}

/** Keeps the focus, and what is being read where it is on the screen. @param {{html: string}} message */
function show({ html }) {
  const anchor = [...overview.querySelectorAll("[id]")].find((part) => part.getBoundingClientRect().top >= 0);
  const top = anchor?.getBoundingClientRect().top ?? 0;
  const focused = overview.querySelector("a:focus")?.getAttribute("href");
  overview.innerHTML = html;
  markOwnLines();
  if (anchor && scrollY) scrollBy(0, (document.getElementById(anchor.id)?.getBoundingClientRect().top ?? top) - top);
  const link = [...overview.querySelectorAll("a")].find((a) => a.getAttribute("href") === focused);
  link?.focus({ preventScroll: true });
}

markOwnLines();
watch(`/ws/leagues/${league}?${new URLSearchParams({ season, language: document.documentElement.lang })}`, show, (state) => {
  if (state === "gone") location.reload();
  document.getElementById("league-offline")?.toggleAttribute("hidden", state !== "away");
});
