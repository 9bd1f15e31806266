// The words and marks that follow from a move wait here, so that the card is seen to move first.

const ON_SCREEN_MS = 25; // from the start of a frame; until then the browser's other threads need the CPU
const AT_THE_LATEST_MS = 100; // a hidden page has no frames

/** @type {Set<() => unknown>} */
const chores = new Set();
let timer = 0;

/** Chores are done in order, and the same function once. @param {() => unknown} chore */
export function afterPaint(chore) {
  if (!chores.size) {
    timer = setTimeout(doChores, AT_THE_LATEST_MS);
    requestAnimationFrame(() => setTimeout(doChores, ON_SCREEN_MS));
  }
  chores.add(chore);
}

function doChores() {
  clearTimeout(timer);
  for (const chore of chores) {
    chores.delete(chore);
    try {
      chore();
    } catch (error) {
      reportError(error);
    }
  }
}
