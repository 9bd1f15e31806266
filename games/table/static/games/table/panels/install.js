// The offer to put the site on the home screen. It comes once, after the second win on this device.
import { recall, remember } from "../../../accounts/device.js";
import { installation } from "../../../site/app.js";
import { gettext } from "../../../site/i18n.js";
import { add } from "../drawing/elements.js";

const WINS_FIRST = 2;

export function countWin() {
  const wins = (recall("wins") ?? 0) + 1;
  remember("wins", wins);
  // Only iOS has this property, and no way for a page to ask.
  const isSafari = Reflect.get(navigator, "standalone") === false && navigator.maxTouchPoints > 0;
  if (wins < WINS_FIRST || recall("install-offered") || !(installation.prompt || isSafari)) return;
  remember("install-offered", true);
  const offer = add(document.body, "aside", "site-messages install");
  offer.setAttribute("aria-label", gettext("Add to the home screen"));
  const notice = add(offer, "div", "notice success with-button");
  const steps = gettext("To keep the game on your home screen, tap Share in Safari, and then “Add to Home Screen”.");
  add(notice, "span", "", installation.prompt ? gettext("Keep the game on your home screen?") : steps).setAttribute("role", "status");
  if (installation.prompt) add(notice, "button", "button", gettext("Install")).addEventListener("click", installation.prompt);
  add(notice, "button", "icon-button", "×").setAttribute("aria-label", gettext("Close"));
  notice.addEventListener("click", ({ target }) => target instanceof HTMLButtonElement && offer.remove());
}
