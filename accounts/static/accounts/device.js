// What this device keeps for its player.
const PREFIX = "kabale:";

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
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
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

/** @returns {Record<string, string | boolean>} */
export function loadOptions() {
  return recall("options") ?? {};
}

/** @param {Record<string, string | boolean>} changes */
export function saveOptions(changes) {
  remember("options", { ...loadOptions(), ...changes });
}
