// What lies under and around a pile's cards: its outline, its caption, and the button that stands for it.
import { gettext } from "../../../site/i18n.js";
import { RANKS, SUITS } from "../cards.js";
import { onArc } from "../layouts/arcs.js";
import { BAND } from "../layouts/spread.js";
import { label, rankLabel, spoken } from "../naming.js";
import { isFoundation, STOCK } from "../position.js";
import { describePile, sentence } from "../words.js";
import { add, fix, write } from "./elements.js";
import { paint } from "./faces.js";
import { pip } from "./suits.js";
/** @import { Spread } from "../layouts/spread.js" */
/** @import { Place, Position, Rules, Slot } from "../types.js" */

const REDEAL_ARROW = '<svg class="arrow" viewBox="0 0 24 24"><path d="M19.5 13a7.5 7.5 0 1 1-2.5-6.5L20 9m0-5v5h-5"/></svg>';

export class PileView {
  /** @type {Spread} */
  spread = { places: [], putAway: 0 };

  /** @param {HTMLElement} table @param {HTMLElement} captions @param {string} name @param {Slot} slot @param {Rules} rules @param {boolean} playable */
  constructor(table, captions, name, slot, rules, playable) {
    this.name = name;
    this.slot = slot;
    this.rules = rules;
    this.x = slot.x + (slot.width - slot.card.width) / 2;
    this.outline = add(table, "div", `outline kind-${name[0]}`);
    this.outline.ariaHidden = "true";
    const room = add(table, "div", "room");
    room.dataset.room = name;
    this.band = add(table, "div", "band");
    this.band.ariaHidden = "true";
    this.caption = add(captions, "div", slot.height > slot.card.height + 12 && name !== STOCK ? "caption" : "caption on-card");
    this.handle = playable ? add(table, "button", "pile") : Object.assign(add(table, "div", "pile"), { role: "img" });
    this.handle.dataset.pile = name;
    if (playable) this.handle.tabIndex = -1;

    const first = this.boxAt(0);
    fix(this.outline, first);
    fix(room, slot);
    fix(this.band, { ...first, height: BAND + 12 });
    fix(this.caption, first);
    this.#showEmblem();
  }

  /** The box of the top card, or of the outline. */
  get top() {
    return this.boxAt(this.spread.places.at(-1)?.along);
  }

  /** A card's place, this far along the pile. @returns {Place} */
  boxAt(along = 0) {
    const { slot } = this;
    if (!slot.fanned) return { x: this.x, y: slot.y + along, ...slot.card };
    const { x, y, turn } = onArc(slot, along, this.spread.places.at(-1)?.along ?? 0);
    return { x: slot.x + x, y: slot.y + y, turn, ...slot.card };
  }

  /** Which card shows at a point of the slot. Before the first lies the band, at -1. @param {{x: number, y: number}} point @param {number} slack */
  indexAt({ x, y }, slack) {
    const { places } = this.spread;
    const index = places.findLastIndex(({ along, shown }, at) => {
      const box = this.boxAt(along);
      const leaning = Math.tan(((box.turn ?? 0) * Math.PI) / 180) * (box.y + box.height / 2 - y);
      return shown && (this.slot.fanned ? x - box.x - leaning : y - box.y) >= (at === places.length - 1 ? -slack : 0);
    });
    return this.slot.fanned ? Math.max(index, Math.min(0, places.length - 1)) : index;
  }

  get hidesCards() {
    return this.spread.places.some(({ shown }) => !shown);
  }

  /** @param {Position} position @param {Spread} spread */
  draw(position, spread) {
    this.spread = spread;
    this.band.hidden = !spread.putAway;
    write(this.band, spread.putAway ? `+${spread.putAway}` : "");
    fix(this.handle, this.slot.fanned ? this.top : { ...this.top, x: this.slot.x, width: this.slot.width });
    this.handle.classList.toggle("draggable", this.spread.places.length > 0 && this.name !== STOCK && !isFoundation(this.name));
    this.handle.ariaLabel = spoken(sentence(describePile(position, this.name)));
    const left = position.stock || position.redeals;
    if (this.name === STOCK) this.outline.classList.toggle("back", left > 0);
    this.caption.dataset.text = this.name === STOCK ? String(left) : (this.rules.caption?.(position, this.name) ?? "");
  }

  #showEmblem() {
    if (this.name === STOCK) {
      if (this.rules.reveal === "redeal") this.outline.innerHTML = REDEAL_ARROW;
      this.handle.title = this.rules.reveal === "redeal" ? gettext("Redeal") : gettext("Turn a card");
      return;
    }
    const emblem = this.rules.emblem?.(this.name);
    if (emblem && SUITS.includes(emblem)) this.outline.innerHTML = pip(emblem);
    else if (emblem) this.outline.dataset.text = rankLabel(RANKS.indexOf(emblem) + 1);
  }
}

/** Opens a pile that is too long to spread in a dialog of its own. @param {string} name @param {string[]} cards bottom card first */
export function showPile(name, cards) {
  const dialog = Object.assign(add(document.body, "dialog", "opened-pile"), { ariaLabel: name });
  add(dialog, "h2", "", name);
  add(dialog, "p", "muted small", gettext("From the bottom card to the top card."));
  const list = add(dialog, "ol", "");
  for (const card of cards) {
    Object.assign(paint(add(add(list, "li", ""), "div", ""), card, "large"), { role: "img", ariaLabel: spoken(label(card)) });
  }
  add(dialog, "button", "button block", gettext("Close"));
  dialog.addEventListener("click", () => dialog.close());
  dialog.addEventListener("close", () => dialog.remove());
  dialog.showModal();
}
