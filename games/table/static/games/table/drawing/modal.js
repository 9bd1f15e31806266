// The browser restyles the whole page when a modal dialog opens or closes, so after a tap the dialog is seen to come or go first.
import { afterPaint, doChores } from "../after-paint.js";

let byPointer = false;
addEventListener("pointerdown", () => (byPointer = true), true);
// A key must meet the true state, or the next one would be typed in the wrong place.
addEventListener("keydown", () => {
  if (byPointer) doChores();
  byPointer = false;
}, true);

/** @param {HTMLDialogElement} dialog @param {"arriving" | "leaving"} look its class until the change is made @param {() => void} change */
function showThenChange(dialog, look, change) {
  if (!byPointer) return change();
  dialog.classList.add(look);
  afterPaint(() => {
    dialog.classList.remove(look);
    change();
  });
}

/** @param {HTMLDialogElement} dialog */
export function present(dialog) {
  showThenChange(dialog, "arriving", () => {
    dialog.showModal();
    dialog.scrollTop = 0;
  });
}

/** @param {HTMLDialogElement} dialog @param {string} [answer] */
export function dismiss(dialog, answer = "") {
  if (dialog.matches("[open], .arriving")) showThenChange(dialog, "leaving", () => dialog.close(answer));
}
