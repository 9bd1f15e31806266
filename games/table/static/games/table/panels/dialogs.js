// The table's dialogs. Their words stand in games/table/dialogs.html.
import { gettext } from "../../../site/i18n.js";
import { find, write } from "../drawing/elements.js";
import { chosenDeck } from "../drawing/faces.js";
import { readCard } from "../naming.js";
import { changeOptions, indexLanguage, options } from "../options.js";
/** @import { Table } from "../table.js" */

/** @param {string} name */
export const dialogNamed = (name) => /** @type {HTMLDialogElement} */ (find(`#${name}-dialog`));

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/** Dispatches "opening" on it first, so that it can be filled in. @param {string} name */
export function openDialog(name) {
  closeDialogs();
  const dialog = dialogNamed(name);
  dialog.dispatchEvent(new Event("opening"));
  dialog.returnValue = "";
  dialog.showModal();
  dialog.scrollTop = 0;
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

/** A button with `data-opens` opens that dialog, and a press outside a dialog closes it. @param {Table} table */
export function wireDialogs(table) {
  wireOptions(table);
  wireFind(table);
  for (const button of document.querySelectorAll("[data-opens]")) {
    button.addEventListener("click", () => openDialog(button.getAttribute("data-opens") ?? ""));
  }
  for (const dialog of document.querySelectorAll("dialog")) {
    let pressedOutside = false;
    // Each dialog's form fills it, so only its backdrop is the dialog itself.
    dialog.addEventListener("pointerdown", ({ target }) => (pressedOutside = target === dialog));
    dialog.addEventListener("click", ({ target }) => {
      if (/** @type {Element} */ (target).closest("a") || (pressedOutside && target === dialog && dialog.id !== "ask-dialog")) dialog.close();
    });
  }
}

/** Only the options that mean something in this game are shown. @param {Table} table */
function wireOptions({ view }) {
  const dialog = dialogNamed("options");
  const { rules, aids } = view.game;
  /** @type {Record<string, unknown>} */
  const applies = { markLocked: rules.lockedCards, playUp: rules.upIsSafe, ranksLeft: aids?.tally, leftHanded: rules.reveal === "turn" };
  const inputs = [...dialog.querySelectorAll("input")];
  for (const input of inputs) if (input.name in applies && !applies[input.name]) input.closest("label")?.remove();
  dialog.addEventListener("opening", () => {
    /** @type {Record<string, unknown>} */
    const chosen = { ...options, indexes: indexLanguage(), deck: chosenDeck() };
    for (const input of inputs) input.checked = chosen[input.name] === (input.type === "radio" ? input.value : true);
  });
  dialog.addEventListener("change", ({ target }) => {
    const { name, type, value, checked } = /** @type {HTMLInputElement} */ (target);
    changeOptions({ [name]: type === "radio" ? value : checked });
  });
}

/** @param {Table} table */
function wireFind({ picker }) {
  const dialog = dialogNamed("find");
  const field = /** @type {HTMLInputElement} */ (find("input", dialog));
  const fault = find(".errorlist", dialog);
  dialog.addEventListener("opening", () => (field.value = fault.textContent = ""));
  find("form", dialog).addEventListener("submit", (event) => {
    if (readCard(field.value)) return;
    event.preventDefault();
    write(fault, gettext("Write a rank and a suit, as in 6h or 10s."));
  });
  // Cancel does not submit, or Enter in the field would press it.
  find("[type=button]", dialog).addEventListener("click", () => dialog.close());
  // Once it has closed: until then the table cannot be heard.
  dialog.addEventListener("close", () => dialog.returnValue === "find" && picker.find(readCard(field.value) ?? ""));
}
