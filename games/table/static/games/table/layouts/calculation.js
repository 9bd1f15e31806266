// Calculation. The stock is tapped 48 times, so it lies in the corner under the thumb, with the turned card beside it.
import { options } from "../options.js";
import { HAND, pileNames, STOCK } from "../position.js";
import { arrange, columnsOf, planOf, scaleFor } from "./grid.js";
/** @import { Box, Layout, Plan, Size } from "../types.js" */
/** @import { Scale } from "./grid.js" */

const FOUNDATIONS = pileNames("f", 4);
const WASTES = pileNames("w", 4);
const STRIPS = 11;
const TALLY = 34;
const APART = 8;
const byFinger = matchMedia("(any-pointer: coarse)");

/** @type {Layout} */
export function calculationLayout(size, large) {
  if (size.width < 1.2 * size.height) return upright(size, large);
  return size.height < 400 && !large ? low(size) : wide(size, large);
}

/** @param {Size} size */
const captionHeight = (size) => (size.width < 480 ? 24 : 34);

/** For a left hand, the groups of piles change sides. @param {Size} size @param {Box} box @returns {Box} */
const handed = (size, box) => (options.leftHanded ? { ...box, x: size.width - box.x - box.width } : box);

/** The tray tells the turned card from a waste pile. @param {Scale} scale @param {Box} box @param {number} across */
function stockIn(scale, box, across) {
  const piles = options.leftHanded && across > 1 ? [STOCK, HAND] : [HAND, STOCK];
  const slots = arrange(scale, box, [{ piles, across }]);
  return { slots, tray: { ...box, y: box.y - 4, height: slots[piles[1]].y + slots[STOCK].card.height + 8 - box.y } };
}

/** @param {Scale} scale @param {Box} box @param {Size} size */
function foundationsOverWastes(scale, box, size) {
  return arrange(scale, box, [{ piles: FOUNDATIONS, across: 4, below: captionHeight(size) }, { piles: WASTES, across: 4, spreads: true }]);
}

/** The sequences and the stock lie under the waste piles, or above them where large cards scroll. @param {Size} size @param {boolean} large @returns {Plan} */
function upright(size, large) {
  // With height to spare the sequences get the whole width, and the tally the corner.
  const isTall = size.height > 600 || large;
  const band = isTall ? Math.min(size.width / 4, 136) : options.ranksLeft ? TALLY : 0;
  const need = { across: large ? 4 : 5.2, cards: 3, strips: large ? STRIPS : 7, extra: captionHeight(size) + band + 2 * APART };
  const scale = scaleFor(size, need, large);
  const { box, card, gap } = scale;
  const [row, width] = [card.height + gap + 4, Math.min(size.width - 8, 7 * card.width)];
  const foot = { x: (size.width - width) / 2, width, y: large ? APART : box.y + box.height - row - band - APART, height: band };
  const last = { x: 4, width: size.width - 8, y: foot.y + band + APART, height: row };
  const stockWidth = 2 * (card.width + Math.max(4, gap));
  const { slots, tray } = stockIn(scale, handed(size, { ...last, x: last.x + last.width - stockWidth, width: stockWidth }), 2);
  const corner = handed(size, { ...tray, x: last.x, width: last.width - stockWidth - 4 });
  const piles = { x: foot.x, width, y: large ? last.y + row + APART : box.y, height: box.height - row - band - 2 * APART };
  const aids = isTall ? { sequences: foot, tally: corner } : { sequences: corner, tally: foot };
  return { ...planOf(scale, { ...foundationsOverWastes(scale, piles, size), ...slots }), tray, aids };
}

/** The sequences and the stock at one side. @param {Size} size @param {boolean} large @returns {Plan} */
function wide(size, large) {
  const across = large ? 6.3 : 7.6;
  const scale = scaleFor(size, { across, cards: 2, strips: STRIPS, extra: captionHeight(size) }, large);
  const { box, card, gap } = scale;
  const side = handed(size, columnsOf(box, across, 4.2, across - 4.2));
  const [row, height] = [card.height + gap + 4, Math.min(side.width / 2.4, 150)];
  const underAids = box.y + height + TALLY + 4 * APART;
  // A mouse has no corner to reach from, and is best served close to the waste piles.
  const [first, y] = byFinger.matches ? [across - 2, box.y + box.height - row - 4] : [4.2, Math.max(underAids, box.y + row + captionHeight(size) - 4)];
  const stock = { ...columnsOf(box, across, first, 2), y: large ? box.y + 4 : y, height: row };
  const { slots, tray } = stockIn(scale, handed(size, stock), 2);
  const sequences = { ...side, y: large ? stock.y + row + APART : box.y, height };
  const piles = foundationsOverWastes(scale, handed(size, columnsOf(box, across, 0, 4)), size);
  const aids = { sequences, tally: { ...side, y: sequences.y + height + APART, height: TALLY + APART } };
  return { ...planOf(scale, { ...piles, ...slots }), tray, aids };
}

/** A phone on its side: the sequences under the foundations, then the waste piles, then the stock. @param {Size} size @returns {Plan} */
function low(size) {
  const across = 9.5;
  const scale = scaleFor(size, { across, cards: 1, strips: STRIPS }, false);
  const { box, card, gap } = scale;
  const part = (/** @type {number} */ first, /** @type {number} */ count) => handed(size, columnsOf(box, across, first, count));
  const [left, height] = [part(0, 4), 2 * (card.height + gap) + 2];
  const { slots, tray } = stockIn(scale, { ...part(8.5, 1), y: box.y + box.height - height, height }, 1);
  const foundations = arrange(scale, left, [{ piles: FOUNDATIONS, across: 4, below: 24 }]);
  const wastes = arrange(scale, part(4.25, 4), [{ piles: WASTES, across: 4, spreads: true }]);
  const y = box.y + card.height + 24 + APART;
  const sequences = { ...left, y, height: Math.min(112, size.height - y - TALLY - APART) };
  const aids = { sequences, tally: { ...left, y: y + sequences.height + 4, height: TALLY } };
  return { ...planOf(scale, { ...foundations, ...wastes, ...slots }), tray, aids };
}
