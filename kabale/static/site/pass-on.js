// Hands a text or a file to the system's share sheet, or else to the clipboard, or else to the player to copy.
import { gettext } from "./i18n.js";

/** @param {string} text @param {string} url */
export async function passOn(text, url) {
  const whole = `${text}\n${url}`;
  if (await shared(whole)) return;
  showDialog(whole, await copied(whole));
}

/** By the share sheet, from a button of its own: the download outlasts the tap that asked for it. @param {string} address */
export async function passOnFile(address) {
  const response = await fetch(address).catch(() => null);
  const content = response?.ok && (await response.blob().catch(() => null));
  if (!content) return explain(gettext("The file could not be fetched. Try again in a moment."));
  const name = response.headers.get("Content-Disposition")?.match(/filename="(.+?)"/)?.[1] ?? `kabale.${content.type.match(/\/(\w+)/)?.[1]}`;
  const files = [new File([content], name, { type: content.type })];
  const actions = element("div", { className: "actions" });
  actions.append(button(gettext("Save the file"), () => navigator.share({ files }).then(() => dialog.close(), () => {})));
  const dialog = openDialog(element("p", { textContent: name }), actions);
}

/** @param {string} text @returns {Promise<boolean>} also true if the player closed the sheet */
async function shared(text) {
  try {
    // As one text: given a `url` too, some apps keep only that.
    await navigator.share({ text });
    return true;
  } catch (error) {
    return error instanceof DOMException && error.name === "AbortError";
  }
}

/** @param {string} text */
async function copied(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}

/**
 * Its buttons are fresh gestures, which Safari wants after a wait for the network.
 * @param {string} text @param {boolean} isCopied
 */
function showDialog(text, isCopied) {
  const done = gettext("Copied. Paste it where you like.");
  const status = element("p", { role: "status", textContent: isCopied ? done : gettext("Copy this, and send it.") });
  const field = element("textarea", { value: text, readOnly: true, rows: 6, ariaLabel: gettext("Text to share") });
  const actions = element("div", { className: "actions" });
  if ("share" in navigator) actions.append(button(gettext("Share"), async () => (await shared(text)) && dialog.close()));
  if (!isCopied) {
    const copy = async () => {
      field.select();
      // A club's site on a plain LAN address has no clipboard but the old command.
      if ((await copied(text)) || document.execCommand("copy")) status.textContent = done;
    };
    actions.append(button(gettext("Copy"), copy));
  }
  const dialog = openDialog(status, field, actions);
}

/** @param {string} message */
export function explain(message) {
  openDialog(element("p", { textContent: message }), element("div", { className: "actions" }));
}

/** @param {HTMLElement[]} parts the last holds the buttons */
function openDialog(...parts) {
  const dialog = element("dialog", { ariaLabel: gettext("Share") });
  const close = button(gettext("Close"), () => dialog.close());
  close.classList.add("primary");
  close.autofocus = true;
  parts.at(-1)?.append(close);
  dialog.append(...parts);
  dialog.addEventListener("close", () => dialog.remove());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {string} label @param {() => unknown} onclick */
function button(label, onclick) {
  return element("button", { type: "button", className: "button", textContent: label, onclick });
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties) {
  return Object.assign(document.createElement(tag), properties);
}
