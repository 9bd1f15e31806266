// The page on which a player asks for reminders on this device, or stops them.
import { recall, remember } from "../accounts/device.js";
import { request } from "../site/api.js";
import { keepOnDevice } from "../site/app.js";
import { gettext } from "../site/i18n.js";

const form = /** @type {HTMLFormElement} */ (document.getElementById("reminders"));
const stop = /** @type {HTMLElement} */ (document.getElementById("stop"));
const status = /** @type {HTMLElement} */ (form.querySelector("[role=status]"));

/** @param {string} text @param {boolean} isOn */
function show(text, isOn) {
  status.textContent = text;
  stop.hidden = !isOn;
}

/** @param {PushManager} manager */
async function ask(manager) {
  const wishes = { hour: form.hour.value ? Number(form.hour.value) : null, streak: form.streak.checked, tournaments: form.tournaments.checked };
  const subscription = await manager.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key }).catch(() => null);
  if (!subscription) return show(gettext("Your browser did not allow it. Check its notification settings for this site."), false);
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const reply = await request("POST", "/me/reminders", { ...subscription.toJSON(), ...wishes, zone }).catch(() => null);
  if (!reply?.ok) return show(reply?.body?.error?.message ?? gettext("No connection. Try again in a moment."), !stop.hidden);
  remember("reminders", wishes);
  show(gettext("Reminders are on."), true);
}

/** If the site is out of reach, it learns from the push service that the device is gone. @param {PushManager} manager */
async function stopAll(manager) {
  const subscription = await manager.getSubscription();
  await subscription?.unsubscribe();
  show(gettext("Reminders are off."), false);
  if (subscription) await request("POST", "/me/reminders/stop", { endpoint: subscription.endpoint }).catch(() => null);
}

let latest = Promise.resolve();

/** So that a slow request cannot undo a later tap. @param {() => Promise<void>} act */
const inTurn = (act) => (latest = latest.then(act, act));

if ("PushManager" in window && (await keepOnDevice())) {
  document.getElementById("impossible")?.remove();
  const { pushManager } = await navigator.serviceWorker.ready;
  const wishes = (await pushManager.getSubscription()) && recall("reminders");
  if (wishes) {
    [form.hour.value, form.streak.checked, form.tournaments.checked] = [wishes.hour ?? "", wishes.streak, wishes.tournaments];
    show(gettext("Reminders are on."), true);
  }
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    inTurn(() => ask(pushManager));
  });
  stop.addEventListener("click", () => inTurn(() => stopAll(pushManager)));
  form.hidden = false;
}
