// Moves and piles in words, for captions and screen readers.
import { gettext, interpolate, ngettext } from "../../site/i18n.js";
import { isFaceDown } from "./cards.js";
import { GAMES } from "./catalog.js";
import { label } from "./naming.js";
import { options } from "./options.js";
import { isFoundation, movesAmong, pileOf, STOCK, topOf } from "./position.js";
/** @import { Position, Rules } from "./types.js" */

/** @param {Position} position the one before it @param {string} entry */
export function describeMove(position, entry) {
  if (entry === "turn") return gettext("Turn a card");
  if (entry === "redeal") return gettext("Redeal");
  if (entry === "undo") return gettext("Undo");
  if (entry === "resign") return gettext("Give up");
  const [source, target] = entry.split("-");
  const { rules } = GAMES[position.game];
  const [card, under] = [label(topOf(position, source) ?? ""), topOf(position, target)];
  if (isFoundation(target) && rules.home) return interpolate(gettext("%(card)s up"), { card });
  if (under && rules.home) return interpolate(gettext("%(card)s on %(under)s"), { card, under: label(under) });
  return interpolate(gettext("%(card)s to %(pile)s"), { card, pile: rules.pileName(target) });
}

/** @param {Position} position the one that is back @param {string[]} undone */
export function describeUndo(position, undone) {
  const count = movesAmong(undone);
  const isSeen = undone.length === 1 && !position.piles[STOCK];
  if (isSeen || !count) return interpolate(gettext("Undone: %(move)s."), { move: describeMove(position, undone[0]) });
  return interpolate(ngettext("%(count)s move undone.", "%(count)s moves undone.", count), { count });
}

/** @param {Position} position @param {Record<string, string>} plan the foundation for each card */
export function describePlan({ game }, plan) {
  const parts = [...new Set(Object.values(plan))].sort().map((foundation) => {
    const cards = Object.keys(plan).filter((card) => plan[card] === foundation).map(label).join(", ");
    return interpolate(gettext("Meant for %(pile)s: %(cards)s."), { pile: GAMES[game].rules.pileName(foundation), cards });
  });
  return parts.join(" ");
}

/** @param {Rules} rules @param {string[]} cards a pile's */
export const markedAsLocked = (rules, cards) => (options.markLocked && rules.lockedCards?.(cards)) || [];

/** A pile's name and its cards from the top down. @param {Position} position @param {string} pile */
export function describePile(position, pile) {
  const { rules } = GAMES[position.game];
  if (pile === STOCK) return describeStock(position);
  const cards = position.piles[pile];
  const locked = markedAsLocked(rules, cards);
  const names = cards.slice(isFoundation(pile) ? -1 : 0).reverse().map((card) => {
    if (isFaceDown(card)) return gettext("face down");
    return locked.includes(card) ? interpolate(gettext("%(card)s (locked)"), { card: label(card) }) : label(card);
  });
  const described = `${rules.pileName(pile)}: ${names.join(", ") || gettext("empty")}`;
  return isFoundation(pile) && rules.caption ? `${described}. ${rules.nextOn(position, pile)}` : described;
}

/** @param {Position} position */
function describeStock({ game, stock, redeals }) {
  if (GAMES[game].rules.reveal === "redeal") return interpolate(gettext("Redeal, %(count)s left"), { count: redeals });
  return interpolate(ngettext("Stock, %(count)s card left", "Stock, %(count)s cards left", stock), { count: stock });
}

/** @param {Position} position @param {string} card */
export function whereIs(position, card) {
  const pile = pileOf(position, card);
  if (!pile || pile === STOCK) return interpolate(gettext("%(card)s is still in the stock."), { card: label(card) });
  const cards = position.piles[pile];
  const above = cards.slice(cards.indexOf(card) + 1).map(label);
  const values = { card: label(card), pile: GAMES[position.game].rules.pileName(pile), above: above.join(", ") };
  if (isFoundation(pile)) return interpolate(gettext("%(card)s has gone up."), values);
  if (!above.length) return interpolate(gettext("%(card)s is free: %(pile)s."), values);
  return interpolate(gettext("%(card)s is under %(above)s: %(pile)s."), values);
}

/** @param {string} text */
export const capitalised = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** With a capital and a full stop, which the server's reasons lack. @param {string} text */
export function sentence(text) {
  return capitalised(text) + (/[.!?]$/.test(text) ? "" : ".");
}

/** @param {number} ms */
export function duration(ms) {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  const [hours, minutes] = [Math.floor(seconds / 3600), Math.floor(seconds / 60) % 60];
  const padded = (/** @type {number} */ number) => String(number).padStart(2, "0");
  return hours ? `${hours}:${padded(minutes)}:${padded(seconds % 60)}` : `${minutes}:${padded(seconds % 60)}`;
}
