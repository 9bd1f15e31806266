// What every layout is made of: a size of card that fits, and bands of piles one under the other.
/** @import { Box, Plan, Size, Slot } from "../types.js" */

/**
 * @typedef {{card: Size, gap: number, strip: number, type: number, box: Box}} Scale
 * @typedef {{piles: (string | null)[], across: number, spreads?: boolean, below?: number}} Band null leaves a blank
 */

const TALLNESS = 1.4;
const STRIP_SHARE = 0.4;
export const LEAST_TYPE = 16;
const LEAST_STRIP = 18;
export const FINGER = 44;
const SQUAT_WIDTH = 56; // where height is short, a card is kept this wide rather than in proportion
const LIMITS = { normal: { width: 128, strip: 31 }, large: { width: 176, strip: 54 } };

/** @param {number} least @param {number} value @param {number} most */
export const clamp = (least, value, most) => Math.max(least, Math.min(value, most));

/**
 * The largest cards with which so many fit across, and so many whole cards and covered ones fit down.
 * Large cards take the height that they need. `box` is the part of the table that the piles then fill.
 * @param {Size} size @param {{across: number, cards: number, strips: number, extra?: number}} need @param {boolean} large
 * @returns {Scale}
 */
export function scaleFor({ width, height }, { across, cards, strips, extra = 0 }, large) {
  const most = large ? LIMITS.large : LIMITS.normal;
  const margin = width < 480 ? 2 : 8;
  const pitch = (width - 2 * margin) / across;
  const gap = Math.round(clamp(3, Math.min(pitch / 11, height / 50), 14));
  const widest = Math.min(pitch - gap, most.width);
  const taken = extra + (Math.ceil(cards) + 1) * gap;
  if (large) height = Math.max(height, taken + widest * (cards * TALLNESS + strips * STRIP_SHARE));
  const room = height - taken;
  const inProportion = room / (cards * TALLNESS + strips * STRIP_SHARE);
  const unit = Math.min(widest, Math.max(inProportion, (room - strips * most.strip) / (cards * TALLNESS)));
  const strip = Math.floor(clamp(LEAST_STRIP, unit * STRIP_SHARE, most.strip));
  const card = {
    width: Math.floor(Math.min(widest, Math.max(unit, SQUAT_WIDTH))),
    height: Math.floor(clamp(FINGER, (room - strips * strip) / cards, Math.max(FINGER, unit * TALLNESS))),
  };
  const used = Math.min(pitch, card.width * 1.3 + gap) * across;
  const box = { x: (width - used) / 2, y: gap, width: used, height: height - gap };
  return { card, gap, strip, type: Math.max(LEAST_TYPE, Math.floor(strip * 0.9)), box };
}

/** The columns from `first` of a box that is `across` wide. @param {Box} box @param {number} across @param {number} first @param {number} count */
export function columnsOf(box, across, first, count) {
  return { ...box, x: box.x + (box.width * first) / across, width: (box.width * count) / across };
}

/**
 * Spread piles share the height that the others leave. A short last row is centred.
 * @param {Scale} scale @param {Box} box @param {Band[]} bands @returns {Record<string, Slot>}
 */
export function arrange({ card, gap }, box, bands) {
  const rowsOf = (/** @type {Band} */ band) => Math.ceil(band.piles.length / band.across);
  const sum = (/** @type {(band: Band) => number} */ part) => bands.reduce((total, band) => total + part(band) * rowsOf(band), 0);
  const tallest = Math.min(card.height, Math.floor(box.height / sum(() => 1) - gap));
  const cardIn = (/** @type {Band} */ band) => {
    const width = Math.min(card.width, Math.floor(box.width / band.across - Math.max(3, gap * 0.6)));
    return { width, height: Math.max(FINGER, Math.floor((tallest * width) / card.width)) };
  };
  const leastRow = (/** @type {Band} */ band) => cardIn(band).height + gap + (band.below ?? 0);
  const spare = (box.height - sum(leastRow)) / (sum((band) => Number(Boolean(band.spreads))) || 1);

  /** @type {Record<string, Slot>} */
  const slots = {};
  let y = box.y;
  for (const band of bands) {
    const { piles, across, spreads = false } = band;
    const [width, height] = [box.width / across, leastRow(band) + (spreads ? spare : 0)];
    for (let first = 0; first < piles.length; first += across, y += height) {
      const row = piles.slice(first, first + across);
      for (const [index, pile] of row.entries()) {
        const x = box.x + (index + (across - row.length) / 2) * width;
        if (pile) slots[pile] = { x, y, width, height: height - gap, card: cardIn(band), spreads };
      }
    }
  }
  return slots;
}

/** The index must fit the narrowest card. @param {Scale} scale @param {Record<string, Slot>} slots @returns {Plan} */
export function planOf({ strip, type }, slots) {
  const narrowest = Math.min(...Object.values(slots).map((slot) => slot.card.width));
  return { slots, strip, type: clamp(LEAST_TYPE, Math.floor(narrowest * 0.4), type) };
}
