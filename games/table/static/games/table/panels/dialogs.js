// The table's dialogs. Their words stand in games/table/dialogs.html.
import { find, write } from "../drawing/elements.js";
import { dismiss, present } from "../drawing/modal.js";

/** @param {string} name */
export const dialogNamed = (name) => /** @type {HTMLDialogElement} */ (find(`#${name}-dialog`));

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dismiss(dialog);
}

/** Dispatches "opening" on it first, so that it can be filled in. @param {string} name */
export function openDialog(name) {
  closeDialogs();
  const dialog = dialogNamed(name);
  dialog.dispatchEvent(new Event("opening"));
  dialog.returnValue = "";
  present(dialog);
}

/** @param {string} question @param {string} detail @param {string} yes @returns {Promise<boolean>} */
export function ask(question, detail, yes) {
  const dialog = dialogNamed("ask");
  write(find("h2", dialog), question);
  write(find("p", dialog), detail);
  write(find("[value=yes]", dialog), yes);
  openDialog("ask");
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true }));
}

/** A button with `data-opens` opens that dialog, and a press outside a dialog closes it. */
export function wireDialogs() {
  for (const button of document.querySelectorAll("[data-opens]")) {
    button.addEventListener("click", () => openDialog(button.getAttribute("data-opens") ?? ""));
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    let pressedOutside = false;
    // Each dialog's form fills it, so only its backdrop is the dialog itself.
    dialog.addEventListener("pointerdown", ({ target }) => (pressedOutside = target === dialog));
    dialog.addEventListener("click", ({ target }) => {
      // At once: closing takes the focus back, which would undo a link's jump within the page.
      if (target instanceof HTMLAnchorElement) dialog.close();
      else if (pressedOutside && target === dialog && dialog.id !== "ask-dialog") dismiss(dialog);
    });
    dialog.addEventListener("close", () => (dialog.scrollTop = 0));
    dialog.addEventListener("submit", (event) => {
      if (!event.defaultPrevented) dismiss(dialog, event.submitter?.getAttribute("value") ?? "");
      event.preventDefault();
    });
  }
}
