// Double taps, on a card or on a button.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_REACH = 28;

/** @param {PointerEvent | null} first @param {PointerEvent} second */
export function isDoubleTap(first, second) {
  if (!first || second.timeStamp - first.timeStamp > DOUBLE_TAP_MS) return false;
  return Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < DOUBLE_TAP_REACH;
}

/** The end of a double tap does nothing to what its start has put under the finger. The same button takes any pace. */
export function ignoreStrayTaps() {
  /** @type {PointerEvent | null} */
  let release = null;
  /** @type {Element | null} */
  let meant = null;
  let isStray = false;

  addEventListener("keydown", () => (release = null), true);
  addEventListener("pointerup", (event) => {
    const target = /** @type {Element} */ (event.target);
    const control = target.closest("a, button, label") ?? target;
    if (!isDoubleTap(release, event)) meant = control;
    isStray = control !== meant;
    release = event;
  }, true);
  addEventListener("click", (event) => {
    if (!isStray || !event.detail) return; // a key's click has no detail
    event.preventDefault();
    event.stopPropagation();
  }, true);
}
