// Brings a page up to date without drawing anything twice: the server draws it again, and its parts are swapped in.
import { timeout } from "../site/api.js";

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
