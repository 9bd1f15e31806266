// The player's options, with their defaults. They follow the account, or stay on a guest's device.
import { loadOptions, saveOptions } from "../../accounts/device.js";

const DEFAULTS = {
  fourColours: false,
  largeCards: false,
  deck: "", // "large" or "classic"; else the screen decides
  back: "red",
  felt: "green",
  indexes: "", // "en", "da" or "da-b"; else the page's language decides
  selectFirst: false,
  markLocked: false,
  playUp: false,
  ranksLeft: false,
  leftHanded: false,
  muted: false,
  hideBoard: false,
  hideClock: false,
  noShortcuts: false,
  level: "easy",
};

export const DRAWING_OPTIONS = ["fourColours", "largeCards", "deck", "indexes", "markLocked", "ranksLeft", "leftHanded"];

/** @type {typeof DEFAULTS} */
export const options = { ...DEFAULTS, ...loadOptions() };

/** Dispatches "options" on the document, with the changes as its detail. @param {Partial<typeof DEFAULTS>} changes */
export function changeOptions(changes) {
  Object.assign(options, changes);
  saveOptions(changes);
  markPage();
  document.dispatchEvent(new CustomEvent("options", { detail: changes }));
}

export const indexLanguage = () => options.indexes || document.documentElement.lang;

/** The styles read these there. So do requests, so that the server names cards as the table does. */
function markPage() {
  Object.assign(document.documentElement.dataset, { indexes: indexLanguage(), back: options.back, felt: options.felt });
}

markPage();
