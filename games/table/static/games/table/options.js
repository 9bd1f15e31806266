// The player's options, with their defaults. They follow the account, or stay on a guest's device.
import { loadOptions, saveOptions } from "../../accounts/device.js";

const DEFAULTS = {
  fourColours: false,
  largeCards: false,
  indexes: "", // "da" or "en"; else the page's language decides
  selectFirst: false,
  markLocked: false,
  playUp: false,
  ranksLeft: false,
  hideClock: false,
  noShortcuts: false,
  level: "easy",
};

export const DRAWING_OPTIONS = ["fourColours", "largeCards", "indexes", "markLocked", "ranksLeft"];

/** @type {typeof DEFAULTS} */
export const options = { ...DEFAULTS, ...loadOptions() };

/** Dispatches "options" on the document, with the changes as its detail. @param {Partial<typeof DEFAULTS>} changes */
export function changeOptions(changes) {
  Object.assign(options, changes);
  saveOptions(changes);
  showIndexes();
  document.dispatchEvent(new CustomEvent("options", { detail: changes }));
}

export const indexLanguage = () => options.indexes || document.documentElement.lang;

/** Requests carry it from there, so that the server names cards as the table does. */
function showIndexes() {
  document.documentElement.dataset.indexes = indexLanguage();
}

showIndexes();
