// The line under the table, and what a screen reader is told.
import { add, find, write } from "../drawing/elements.js";
import { spoken } from "../naming.js";

const PASSING_MS = 6000;
const ANNOUNCEMENTS_KEPT = 4;

/**
 * @typedef {{label: string, act: () => unknown, primary?: boolean}} Offer
 * @typedef {{text: string, offers: Offer[]}} Note
 */

/** @param {Note} note */
const withOffers = ({ text, offers }) => [text, ...offers.map(({ label }) => `${label}.`)].join(" ");

/** A remark passes. It shows over the standing note, which holds for as long as the game stands so. */
export class Notes {
  /** @type {Note | null} */
  #remark = null;
  /** @type {Note | null} */
  #standing = null;
  /** @type {Offer[]} */
  #offers = [];
  #timer = 0;

  /** @param {() => void} refocus called when the button that has the focus goes away */
  constructor(refocus) {
    this.refocus = refocus;
    this.element = find(".note");
    this.announcer = find("#announcer");
  }

  /** @param {string} text @param {{offers?: Offer[], lasting?: boolean}} [how] a lasting remark stays until it is cleared */
  say(text, { offers = [], lasting = false } = {}) {
    clearTimeout(this.#timer);
    if (!lasting) this.#timer = setTimeout(() => this.clear(), PASSING_MS);
    this.#remark = { text, offers };
    this.#show();
    this.announce(withOffers(this.#remark));
  }

  clear() {
    clearTimeout(this.#timer);
    this.#remark = null;
    this.#show();
  }

  /** @param {Note | null} note */
  stand(note) {
    if (note && note.text !== this.#standing?.text) this.announce(withOffers(note));
    this.#standing = note;
    this.#show();
  }

  /** @param {string} text */
  announce(text) {
    add(this.announcer, "p", "", spoken(text));
    if (this.announcer.childElementCount > ANNOUNCEMENTS_KEPT) this.announcer.firstElementChild?.remove();
  }

  #show() {
    const text = (this.#remark ?? this.#standing)?.text ?? "";
    const offers = this.#remark?.offers.length ? this.#remark.offers : (this.#standing?.offers ?? []);
    this.element.hidden = !text;
    write(find("p", this.element), text);
    const same = String(offers.map((offer) => offer.label)) === String(this.#offers.map((offer) => offer.label));
    this.#offers = offers;
    if (same) return;
    const row = find(".offers", this.element);
    if (row.contains(document.activeElement)) this.refocus();
    row.replaceChildren();
    for (const [index, { label, primary }] of offers.entries()) {
      add(row, "button", primary ? "button primary" : "button", label).onclick = () => this.#offers[index].act();
    }
  }
}
