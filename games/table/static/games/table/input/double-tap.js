// A double tap is one tap, also where the first has put something else under the finger.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_REACH = 28;

/** @param {PointerEvent | null} first @param {PointerEvent} second */
export function isDoubleTap(first, { timeStamp, clientX, clientY }) {
  if (!first || timeStamp - first.timeStamp > DOUBLE_TAP_MS) return false;
  return Math.hypot(clientX - first.clientX, clientY - first.clientY) < DOUBLE_TAP_REACH;
}

/** The same button, such as Undo, can be pressed at any pace. */
export function ignoreStrayClicks() {
  /** @type {PointerEvent | null} */
  let lastRelease = null;
  /** @type {Element | null} */
  let meant = null;
  let isStray = false;
  addEventListener("pointerup", (event) => {
    const target = /** @type {Element} */ (event.target);
    const control = target.closest("a, button, label") ?? target;
    if (!isDoubleTap(lastRelease, event)) meant = control;
    isStray = control !== meant;
    lastRelease = event;
  }, true);
  addEventListener("keydown", () => (lastRelease = null), true);
  addEventListener("click", (event) => {
    if (!isStray || !event.detail) return; // a key's click has no detail
    event.preventDefault();
    event.stopPropagation();
  }, true);
}
