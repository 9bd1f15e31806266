// Keeps the page of a board or a season up to date: when its socket tells of a change, its `data-fresh` parts are read again.
import { askSparingly } from "./asking.js";
import { byScore, drawRows, fill, keepingFocus } from "./rows.js";
import { timeout } from "../site/api.js";
import { watch } from "../site/socket.js";

// Its `data-total` is the number of players that it was drawn with.
const page = /** @type {HTMLElement} */ (document.querySelector("[data-socket]"));

/** @param {ParentNode} within */
const partsOf = (within) => [...within.querySelectorAll("[data-fresh]")];

/** @param {Element} part */
function areaOnScreen(part) {
  const { top, bottom, width } = part.getBoundingClientRect();
  return width * (Math.min(bottom, innerHeight) - Math.max(top, 0));
}

/** Runs `change`, and keeps the part that fills most of the screen where it is. @param {() => void} change */
function holdingStill(change) {
  const [anchor] = partsOf(document).sort((one, other) => areaOnScreen(other) - areaOnScreen(one));
  const { top } = anchor.getBoundingClientRect();
  change();
  if (scrollY) scrollBy(0, anchor.getBoundingClientRect().top - top);
}

/** A board's figures and its top need not wait for the server. @param {any} message */
function drawAtOnce({ total, won, playing, closed, entries }) {
  fill(page, { total, won, playing });
  const top = page.querySelector("tbody.top");
  if (!top || !page.dataset.top || closed) return;
  const unranked = JSON.parse(document.getElementById("unranked")?.textContent ?? "[]");
  drawRows(page, top, [...entries.slice(0, Number(page.dataset.top)), ...unranked].sort(byScore));
}

// On a phone the games' tabs scroll, and the current one may lie off the screen.
for (const tab of document.querySelectorAll(".in-a-row > [aria-current]")) {
  const { left, width } = tab.getBoundingClientRect();
  tab.parentElement?.scrollBy(left + (width - innerWidth) / 2, 0);
}

const drawn = new Map(partsOf(page).map((part) => [part.id, part.innerHTML]));
/** @type {any} */
let latest;

const askLater = askSparingly(async () => {
  const response = await fetch(location.href, { signal: timeout() });
  if (response.redirected) return location.reload(); // signed out of a site by invitation
  if (response.status >= 429) throw new Error("The site is busy.");
  const parts = partsOf(new DOMParser().parseFromString(await response.text(), "text/html"));
  holdingStill(() => {
    for (const part of parts.filter(({ id, innerHTML }) => drawn.get(id) !== innerHTML)) {
      drawn.set(part.id, part.innerHTML);
      keepingFocus(() => document.getElementById(part.id)?.replaceChildren(...part.childNodes));
    }
    drawAtOnce(latest);
  });
});

/** How many are playing changes all the time, and is drawn at once. @param {object} message */
const gist = (message) => JSON.stringify({ ...message, playing: 0 });

watch(
  String(page.dataset.socket),
  (message) => {
    if (latest ? gist(latest) !== gist(message) : message.total !== Number(page.dataset.total)) askLater(message.total);
    latest = message;
    holdingStill(() => drawAtOnce(message));
  },
  (state) => {
    if (state === "gone") location.reload();
    document.getElementById("offline")?.toggleAttribute("hidden", state !== "away");
  },
);
