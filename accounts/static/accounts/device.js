// What this device keeps for its player. The `owner` cookie (see device.py) says who that is, and an account's options.
import { request } from "../site/api.js";

/** @typedef {Record<string, string | number | boolean>} Options */

const PREFIX = "kabale:";
const pageOwner = owner();

/** @returns {{id: string, options: Options | null}} A guest has no options here. */
function owner() {
  const [, id = "", options] = document.cookie.match(/(?:^|; )owner=(\w*)\.?([^;]*)/) ?? [];
  try {
    return { id, options: JSON.parse(decodeURIComponent(options ?? "")) };
  } catch {
    return { id, options: null };
  }
}

/** Whether somebody else has the device now. A guest who signs in is still the same person.
 * @param {{id: string, options: unknown}} before */
function changedHands(before) {
  const now = owner();
  return now.id !== before.id && Boolean(before.options || !now.options);
}

/** @param {string} key @returns {any} */
export function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
export function remember(key, value) {
  try {
    if (!changedHands(pageOwner)) localStorage.setItem(PREFIX + key, JSON.stringify(value));
  } catch {
    // Storage is full or switched off; the game goes on without it.
  }
}

/** @param {string} key */
export function forget(key) {
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Storage is switched off, so there is nothing to forget.
  }
}

/** The account's options, over those of the guest who signed in, under changes not yet sent. @returns {Options} */
export function loadOptions() {
  return { ...recall("options"), ...owner().options, ...recall("unsent-options") };
}

/** @param {Options} changes */
export function saveOptions(changes) {
  remember("options", { ...loadOptions(), ...changes });
  if (!owner().options) return;
  remember("unsent-options", { ...recall("unsent-options"), ...changes });
  sending = sending.then(() => sendOptions(changes));
}

let sending = Promise.resolve();

/** @param {Options} changes */
async function sendOptions(changes) {
  const unsent = recall("unsent-options");
  const options = { ...changes, ...unsent };
  if (!Object.keys(options).length) return;
  const reply = await request("PATCH", "/me/options", { options }).catch(() => null);
  const settled = reply?.ok || reply?.status === 422;
  if (settled && JSON.stringify(recall("unsent-options")) === JSON.stringify(unsent)) forget("unsent-options");
}

/** They were the last person's. */
async function stopReminders() {
  const registration = await navigator.serviceWorker?.getRegistration();
  await (await registration?.pushManager?.getSubscription())?.unsubscribe();
}

function takeOver() {
  try {
    if (changedHands(recall("owner") ?? { id: "", options: null })) {
      stopReminders();
      localStorage.clear();
    }
  } catch {
    // Storage is switched off, so nobody has left anything in it.
  }
  const { id, options } = pageOwner;
  remember("owner", { id, options: Boolean(options) });
  if (!options) return;
  const lacking = Object.entries(recall("options") ?? {}).filter(([name]) => !(name in options));
  sending = sendOptions(Object.fromEntries(lacking));
}

/** Another tab, or a page that the back button brings up, must not go on showing the last person. */
function leaveIfStale() {
  if (submitted || !changedHands(pageOwner)) return;
  document.body.hidden = true;
  location.reload();
}

// The page that signs out is on its way already, and a reload would call that off.
let submitted = false;
addEventListener("submit", (event) => {
  submitted = !event.defaultPrevented && /** @type {HTMLFormElement} */ (event.target).method === "post";
});
addEventListener("pageshow", () => (submitted = false));

takeOver();
for (const event of ["pageshow", "focus", "storage"]) addEventListener(event, leaveIfStale);
document.addEventListener("visibilitychange", leaveIfStale);
