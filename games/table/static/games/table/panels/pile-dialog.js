// A pile that is too long to spread, opened.
import { add, find, write } from "../drawing/elements.js";
import { paint } from "../drawing/faces.js";
import { label, spoken } from "../naming.js";
import { options } from "../options.js";
import { dialogNamed, openDialog } from "./dialogs.js";

/** @param {string} name @param {string[]} cards bottom card first */
export function showPile(name, cards) {
  const dialog = dialogNamed("pile");
  const list = find("ol", dialog);
  write(find("h2", dialog), name);
  list.classList.toggle("four-colours", options.fourColours);
  list.replaceChildren();
  for (const card of cards) {
    const item = add(list, "li", "");
    Object.assign(paint(add(item, "div", ""), card), { role: "img", ariaLabel: spoken(label(card)) });
  }
  openDialog("pile");
}
