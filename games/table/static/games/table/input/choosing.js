// What a tap or a drop means.
import { gettext, interpolate } from "../../../site/i18n.js";
import { isFaceDown } from "../cards.js";
import { GAMES } from "../catalog.js";
import { label } from "../naming.js";
import { HAND, isFoundation, STOCK, topOf } from "../position.js";
import { openReveal, targetsOf } from "../rules/mirror.js";
/** @import { Position } from "../types.js" */

/**
 * @typedef {object} Choice nothing at all lets go of the selected card
 * @property {string} [move]
 * @property {string} [select] a pile
 * @property {string} [refuse] the pile whose card cannot go
 * @property {string} [say]
 */

/** Whether a card has been turned that the server has yet to show. @param {Position} position */
const isAwaited = (position) => (position.piles[HAND] ?? []).some(isFaceDown);
const notYet = () => ({ say: gettext("Wait for the turned card to show.") });

/**
 * @param {Position} position @param {string} pile @param {string | null} selected
 * @param {boolean} selectFirst whether a card that has one obvious place is still only selected
 * @returns {Choice}
 */
export function onTap(position, pile, selected, selectFirst) {
  const { rules } = GAMES[position.game];
  if (pile === STOCK) return onStock(position);
  if (selected && selected !== pile) {
    const dropped = onDrop(position, selected, pile);
    const anotherIsMeant = !dropped.move && (topOf(position, HAND) || targetsOf(position, pile).length);
    if (!anotherIsMeant) return dropped;
  }
  if (pile !== HAND && targetsOf(position, HAND).length) return placeHeldCard(position, pile, selected);
  if (isFoundation(pile)) return { say: rules.nextOn(position, pile) };
  if (isAwaited(position) && !targetsOf(position, pile).length) return notYet();
  if (!topOf(position, pile)) return openReveal(position) === "turn" ? { say: gettext("Tap the stock to turn a card.") } : {};
  return onCard(position, pile, selected, selectFirst);
}

/** The top card of `pile` is meant, and no other. @param {Position} position @param {string} pile @param {string | null} selected @param {boolean} selectFirst @returns {Choice} */
export function onCard(position, pile, selected, selectFirst) {
  const card = topOf(position, pile);
  if (!card || isFaceDown(card)) return {};
  const targets = targetsOf(position, pile);
  if (!targets.length) return { refuse: pile, say: GAMES[position.game].rules.whyNot(position, pile, null, card) };
  const best = bestOf(position, pile, targets);
  if (best.length === 1 && (!selectFirst || selected === pile)) return { move: `${pile}-${best[0]}` };
  if (selected === pile) return {};
  const question = best.length > 1 && isFoundation(best[0]) ? gettext("Which foundation takes %(card)s?") : gettext("Where shall %(card)s go?");
  return { select: pile, say: interpolate(question, { card: label(card) }) };
}

/** Any foundation stands for the card's own. @param {Position} position @param {string} source @param {string} pile @returns {Choice} */
export function onDrop(position, source, pile) {
  const { rules } = GAMES[position.game];
  const card = topOf(position, source);
  if (!card || pile === source || pile === STOCK) return {};
  const target = (isFoundation(pile) && rules.home?.(card)) || pile;
  if (targetsOf(position, source).includes(target)) return { move: `${source}-${target}` };
  return { refuse: source, say: rules.whyNot(position, source, target, card) };
}

/** @param {Position} position @returns {Choice} */
export function onStock(position) {
  const move = openReveal(position);
  if (move) return { move };
  const held = topOf(position, HAND);
  if (isAwaited(position)) return notYet();
  if (held) return { refuse: HAND, say: interpolate(gettext("Place %(card)s before you turn the next card."), { card: label(held) }) };
  return { say: GAMES[position.game].rules.reveal === "turn" ? gettext("The stock is empty.") : gettext("No redeal is left.") };
}

/** A card that could go up is not buried unasked. @param {Position} position @param {string} pile @param {string | null} selected @returns {Choice} */
function placeHeldCard(position, pile, selected) {
  if (selected || !targetsOf(position, pile).length) return onDrop(position, HAND, pile);
  const values = { card: label(topOf(position, pile) ?? ""), held: label(topOf(position, HAND) ?? "") };
  return { select: pile, say: interpolate(gettext("%(card)s can go up: tap its foundation. Or tap here again to put %(held)s on it."), values) };
}

/** Foundations before cards before gaps, of which one is as good as another. @param {Position} position @param {string} source @param {string[]} targets */
function bestOf(position, source, targets) {
  const foundations = targets.filter(isFoundation);
  if (foundations.length) return foundations;
  if (source === HAND) return targets;
  const filled = targets.filter((target) => topOf(position, target));
  return filled.length ? filled : targets.slice(0, 1);
}
