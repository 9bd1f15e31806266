// The stock and the hand at the left, and the wastes under the foundations or, on a low screen, beside them.
// Large cards on an upright screen need its whole width, so there the stock and the hand lie above.
import { HAND, STOCK } from "../position.js";
import { FOUNDATIONS, WASTES } from "../rules/calculation.js";
import { arrange, columnsOf, planOf, scaleFor } from "./grid.js";
/** @import { Box, Layout, Plan, Size } from "../types.js" */

const STRIPS = 11;

/** @type {Layout} */
export function calculationLayout(size, large) {
  if (large && size.width < 1.2 * size.height) return stacked(size);
  return size.width > 1.9 * size.height && !large ? beside(size) : under(size, large);
}

/** @param {Size} size */
const captionHeight = (size) => (size.width < 480 ? 24 : 34);

/** @param {Size} size @returns {Plan} */
function stacked(size) {
  const [caption, apart] = [captionHeight(size), 12];
  const scale = scaleFor(size, { across: 4, cards: 3, strips: STRIPS, extra: caption + apart }, true);
  const slots = arrange(scale, scale.box, [
    { piles: [STOCK, HAND, null, null], across: 4, below: apart },
    { piles: FOUNDATIONS, across: 4, below: caption },
    { piles: WASTES, across: 4, spreads: true },
  ]);
  const top = { ...scale.box, y: scale.box.y - 3, height: scale.card.height + 8 };
  return { ...planOf(scale, slots), tray: columnsOf(top, 4, 0, 2), tally: columnsOf(top, 4, 2, 2) };
}

/** @param {Size} size @param {boolean} large */
function under(size, large) {
  const caption = captionHeight(size);
  const left = size.width > 1.2 * size.height ? 2 : 1;
  const across = left + 4 + (size.width < 480 ? 0.15 : 0.3);
  const scale = scaleFor(size, { across, cards: 2, strips: STRIPS, extra: caption }, large);
  const side = columnsOf(scale.box, across, 0, left);
  const bands = [{ piles: FOUNDATIONS, across: 4, below: caption }, { piles: WASTES, across: 4, spreads: true }];
  const slots = {
    ...arrange(scale, side, [{ piles: [STOCK, HAND], across: left }]),
    ...arrange(scale, columnsOf(scale.box, across, across - 4, 4), bands),
  };
  return withStock(planOf(scale, slots), side);
}

/** @param {Size} size */
function beside(size) {
  const across = 10.6;
  const scale = scaleFor(size, { across, cards: 1, strips: STRIPS }, false);
  const side = columnsOf(scale.box, across, 0, 2);
  const slots = {
    ...arrange(scale, side, [{ piles: [STOCK, HAND], across: 2 }]),
    ...arrange(scale, columnsOf(scale.box, across, 2.3, 4), [{ piles: FOUNDATIONS, across: 4, below: 24 }]),
    ...arrange(scale, columnsOf(scale.box, across, 6.6, 4), [{ piles: WASTES, across: 4, spreads: true }]),
  };
  return withStock(planOf(scale, slots), side);
}

/** The tray tells the hand from a waste. @param {Plan} plan @param {Box} side */
function withStock(plan, side) {
  const hand = plan.slots[HAND];
  const y = hand.y + hand.card.height + 10;
  const tray = { x: side.x, y: side.y - 3, width: side.width, height: y - side.y - 2 };
  return { ...plan, tray, tally: { ...side, y, height: side.y + side.height - y - 4 } };
}
