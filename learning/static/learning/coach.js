// The panel beside the table, which asks, instructs and explains.
import { find, write } from "../games/table/drawing/elements.js";
import { gettext } from "../site/i18n.js";
/** @import { LocalTable } from "./local-table.js" */

/** @param {{body: {error?: {message: string}} | null} | null} reply */
export const faultOf = (reply) => reply?.body?.error?.message ?? gettext("No connection. Try again in a moment.");

export class Coach {
  element = find(".coach");

  /** @param {LocalTable} table @param {Record<string, () => unknown>} buttons by their `data-coach` */
  constructor(table, buttons) {
    this.table = table;
    for (const [name, act] of Object.entries(buttons)) this.element.querySelector(`button[data-coach=${name}]`)?.addEventListener("click", act);
  }

  /**
   * `offers` and `quiet` name the buttons to show, and the first offer is the main one.
   * @param {{title?: string, text?: string, stressed?: string, offers?: string[], quiet?: string[], mood?: string}} what
   */
  say({ title, text = "", stressed = "", offers = [], quiet = [], mood = "" }) {
    const heading = find("h2", this.element);
    write(heading, title ?? heading.dataset.title ?? "");
    write(find(".text", this.element), text);
    this.element.dataset.mood = mood;
    this.table.notes.announce([title, text].filter(Boolean).join(" "));
    this.stress(stressed);
    const hadFocus = this.element.contains(document.activeElement);
    for (const button of /** @type {NodeListOf<HTMLElement>} */ (this.element.querySelectorAll("[data-coach]"))) {
      const name = button.dataset.coach ?? "";
      button.hidden = !offers.includes(name) && !quiet.includes(name);
      button.classList.toggle("primary", name === offers[0]);
    }
    if (offers.length) find(".primary", this.element).focus({ preventScroll: true });
    else if (hadFocus) this.table.focus.enter();
  }

  /** What to do, or how a line ended. @param {string} text */
  stress(text) {
    write(find(".stressed", this.element), text);
    if (text) this.table.notes.announce(text);
  }

  /** The progress, or the rating. @param {string} text */
  count(text) {
    write(find(".count", this.element), text);
  }
}
