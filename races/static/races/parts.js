// Brings a page up to date without drawing anything twice: the server draws it again, and its parts are swapped in.
import { timeout } from "../site/api.js";
import { watch } from "../site/socket.js";

const TIMEOUT_MS = 10_000;
const RETRY_MS = 2000;

let asked = 0;
let busy = false;

/**
 * Replaces each element marked `data-part` that has changed. Calls made meanwhile share one more request.
 * @returns {Promise<boolean>} whether this call did the work
 */
export async function renewParts() {
  asked++;
  if (busy) return false;
  busy = true;
  for (let answered = 0; answered < asked; ) {
    const wanted = asked;
    if (await fetchAndSwap().catch(() => false)) answered = wanted;
    else await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
  }
  busy = false;
  return true;
}

async function fetchAndSwap() {
  const response = await fetch(location.href, { signal: timeout(TIMEOUT_MS) });
  if (response.redirected || response.status === 404) {
    location.reload();
    return true;
  }
  if (!response.ok) return false;
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const focused = document.activeElement?.id;
  for (const part of document.querySelectorAll("[data-part]")) {
    const fresh = page.getElementById(part.id);
    if (fresh && !fresh.isEqualNode(part)) part.replaceWith(fresh);
  }
  if (focused) document.getElementById(focused)?.focus({ preventScroll: true });
  return true;
}

/**
 * For a page whose socket sends its parts as HTML. One that may no longer be seen is loaded again, which says so.
 * @param {string} path @param {() => void} onDrawn
 */
export function watchParts(path, onDrawn) {
  /** @type {Map<string, string>} */
  const drawn = new Map();

  /** @param {{html: string}} message */
  function show({ html }) {
    const parts = new DOMParser().parseFromString(html, "text/html").querySelectorAll("[data-part][id]");
    holdingStill(() => {
      for (const part of [...parts].filter(({ id, outerHTML }) => drawn.get(id) !== outerHTML)) {
        drawn.set(part.id, part.outerHTML);
        document.getElementById(part.id)?.replaceWith(part);
      }
      onDrawn();
    });
  }

  watch(path, show, async (state) => {
    document.getElementById("offline")?.toggleAttribute("hidden", state !== "away");
    // A browser is not told why a socket was refused.
    const reply = state === "away" ? await fetch(location.href, { method: "HEAD" }).catch(() => null) : null;
    if (state === "gone" || reply?.status === 404 || reply?.redirected) location.reload();
  });
}

/** Keeps the focus, and what is being read where it is on the screen. @param {() => void} change */
function holdingStill(change) {
  const focused = document.activeElement?.closest("main a, main [id]");
  const anchor = [...document.querySelectorAll("main [id]")].find((part) => part.clientHeight && part.getBoundingClientRect().top >= 0);
  const top = anchor?.getBoundingClientRect().top ?? 0;
  change();
  if (anchor && scrollY) scrollBy(0, (document.getElementById(anchor.id)?.getBoundingClientRect().top ?? top) - top);
  if (!focused || focused.isConnected) return;
  const link = [...document.querySelectorAll("a")].find((a) => a.getAttribute("href") === focused.getAttribute("href"));
  (document.getElementById(focused.id) ?? link)?.focus({ preventScroll: true });
}

const told = new Set(newsOnPage());

function newsOnPage() {
  return [...document.querySelectorAll("[data-news]")].map((element) => element.textContent?.trim() ?? "");
}

/** Tells a screen reader what is marked `data-news` and was not there before. */
export function tellNews() {
  const news = newsOnPage();
  document.getElementById("race-news")?.replaceChildren(news.filter((text) => !told.has(text)).join(" "));
  told.clear();
  for (const text of news) told.add(text);
}
