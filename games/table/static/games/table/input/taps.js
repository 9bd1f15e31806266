// What counts as a tap, on a card or on a button.

const DOUBLE_TAP_MS = 350;
const DOUBLE_TAP_REACH = 28;
export const STILL_A_TAP = 16; // a hurried finger slides a little
export const HOLD_IS_NO_TAP_MS = 550;

/** @param {PointerEvent} from @param {PointerEvent} to */
export const distance = (from, to) => Math.hypot(to.clientX - from.clientX, to.clientY - from.clientY);

/** @param {PointerEvent | null} first @param {PointerEvent} second */
export function isDoubleTap(first, second) {
  return first !== null && second.timeStamp - first.timeStamp <= DOUBLE_TAP_MS && distance(first, second) < DOUBLE_TAP_REACH;
}
