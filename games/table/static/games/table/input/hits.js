// What lies under a finger.
/** @import { PileView } from "../drawing/pile.js" */
/** @import { Box } from "../types.js" */
/** @import { TableView } from "../view.js" */

/** A touch this near above the top card still counts as on it. */
const SLACK = 6;

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{pile: PileView, card: string | undefined, onTop: boolean, onBand: boolean}} Hit
 */

/** @param {Box} box @param {Point} point */
const holds = (box, { x, y }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

/** @param {TableView} view @param {PointerEvent} event @returns {Point} */
export function pointOf(view, { clientX, clientY }) {
  const { left, top } = view.element.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** @param {TableView} view @param {Point} point @returns {Hit | null} */
export function hitAt(view, point) {
  const pile = [...view.piles.values()].find(({ slot }) => holds(slot, point));
  if (!pile) return null;
  const cards = view.position?.piles[pile.name] ?? [];
  if (point.y >= pile.top.y - SLACK) return { pile, card: cards.at(-1), onTop: true, onBand: false };
  const index = pile.spread.places.findLastIndex(({ y, shown }) => shown && pile.slot.y + y <= point.y);
  return { pile, card: cards[index], onTop: false, onBand: index < 0 };
}

/**
 * The pile on which a card is dropped: the one that it covers most, and one where it fits before any other.
 * @param {TableView} view @param {Box} card @param {Point} finger @param {string[]} fitting
 */
export function dropTarget(view, card, finger, fitting) {
  /** @param {Box} slot */
  const share = (slot) => {
    const width = Math.min(card.x + card.width, slot.x + slot.width) - Math.max(card.x, slot.x);
    const height = Math.min(card.y + card.height, slot.y + slot.height) - Math.max(card.y, slot.y);
    return (Math.max(0, width) * Math.max(0, height)) / (card.width * card.height) + (holds(slot, finger) ? 0.5 : 0);
  };
  const covered = [...view.piles.values()].filter(({ slot }) => share(slot) > 0.2).sort((one, other) => share(other.slot) - share(one.slot));
  return (covered.find(({ name }) => fitting.includes(name)) ?? covered.at(0))?.name;
}
