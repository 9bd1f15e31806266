// A pile that is too long to spread, opened in a dialog of its own.
import { gettext } from "../../../site/i18n.js";
import { label, spoken } from "../naming.js";
import { add } from "./elements.js";
import { paint } from "./faces.js";
import { dismiss, present } from "./modal.js";

/** @param {string} name @param {string[]} cards bottom card first */
export function showPile(name, cards) {
  const dialog = Object.assign(add(document.body, "dialog", "opened-pile"), { ariaLabel: name });
  add(dialog, "h2", "", name);
  add(dialog, "p", "muted small", gettext("From the bottom card to the top card."));
  const list = add(dialog, "ol", "");
  for (const card of cards) {
    Object.assign(paint(add(add(list, "li", ""), "div", ""), card), { role: "img", ariaLabel: spoken(label(card)) });
  }
  add(dialog, "button", "button block", gettext("Close"));
  dialog.addEventListener("click", () => dismiss(dialog));
  dialog.addEventListener("close", () => dialog.remove());
  present(dialog);
}
