// Taps on the buttons around the table and in its dialogs.
import { afterPaint } from "../after-paint.js";
import { distance, HOLD_IS_NO_TAP_MS, isDoubleTap, STILL_A_TAP } from "./taps.js";

const QUICK = ":is(.stage, dialog) :is(button:not(.pile), .check)";

export function listenToButtons() {
  /** @type {PointerEvent | null} */
  let press = null;
  /** @type {PointerEvent | null} */
  let release = null;
  /** @type {Element | null} */
  let meant = null;
  // The end of a double tap, on something that its start has put under the finger. The same button takes any pace.
  let isStray = false;

  /** @param {PointerEvent} event */
  function up(event) {
    const target = /** @type {Element} */ (event.target);
    const control = target.closest("a, button, label") ?? target;
    if (!isDoubleTap(release, event)) meant = control;
    isStray = control !== meant;
    release = event;
  }

  function wasTap() {
    if (!press || release?.pointerId !== press.pointerId) return false;
    const held = release.timeStamp - press.timeStamp;
    return held >= 0 && held < HOLD_IS_NO_TAP_MS && distance(press, release) <= STILL_A_TAP;
  }

  /**
   * The browser's own click comes a frame or two after the finger has left. A touch that scrolls, or stops a scroll, is not cancelable.
   * @param {TouchEvent} event
   */
  function clickAtOnce(event) {
    if (!event.cancelable || event.touches.length || isStray || !wasTap()) return;
    const button = meant;
    if (!(button instanceof HTMLElement && button.matches(QUICK))) return;
    event.preventDefault();
    if (button.closest(".tools")) afterPaint(() => button.focus({ preventScroll: true })); // for a dialog to return to
    button.click();
  }

  /** @param {MouseEvent} event */
  function ignoreIfStray(event) {
    if (!isStray || !event.detail) return; // a key's click has no detail
    event.preventDefault();
    event.stopPropagation();
  }

  addEventListener("pointerdown", (event) => {
    press = event;
    document.body.classList.toggle("by-finger", event.pointerType === "touch");
  }, true);
  addEventListener("keydown", () => {
    release = null;
    document.body.classList.remove("by-finger");
  }, true);
  addEventListener("pointerup", up, true);
  addEventListener("touchend", clickAtOnce);
  addEventListener("click", ignoreIfStray, true);
}
