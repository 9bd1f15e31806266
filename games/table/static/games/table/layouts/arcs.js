// Real fans, for a table with room for them: the cards lie side by side, each turned a little more than the last.
/** @import { Plan, Size, Slot } from "../types.js" */

// All in widths of a card.
const STEP = 0.31; // what shows of a covered card
const TALLNESS = 1.4;
const SWAY = 0.13; // what the turned cards' corners need, above and below
const BETWEEN = 0.16;
const TURN = 6; // degrees from card to card
const [NARROWEST, WIDEST] = [66, 128];
const MARGIN = 10;

/**
 * The largest fans that fit under a row of other piles, or null if they would be too small.
 * @param {Size} size @param {(string | null)[]} top null leaves a blank @param {string[]} fans @param {number} covered the most that show in a fan
 * @returns {Plan | null}
 */
export function inArcs(size, top, fans, covered) {
  const room = { width: size.width - 2 * MARGIN, height: size.height - 2 * MARGIN };
  const [wide, tall] = [1 + covered * STEP + BETWEEN, TALLNESS + 2 * SWAY];
  const rowsOf = (/** @type {number} */ across) => Math.ceil(fans.length / across);
  const widthAt = (/** @type {number} */ across) => Math.min(room.width / across / wide, room.height / (rowsOf(across) + 1) / tall);
  // A full last row is worth a little size.
  const worth = (/** @type {number} */ across) => widthAt(across) * (fans.length % across ? 1 : 1.06);
  const [across] = [4, 5, 6, 8, 9].sort((one, other) => worth(other) - worth(one));
  const width = Math.floor(Math.min(widthAt(across), WIDEST));
  if (width < NARROWEST) return null;

  const card = { width, height: Math.floor(width * TALLNESS) };
  const rowHeight = Math.min(room.height / (rowsOf(across) + 1), 1.25 * tall * width);
  /** @type {Record<string, Slot>} */
  const slots = {};
  /** @param {(string | null)[]} piles @param {number} row @param {number} pitch */
  const centre = (piles, row, pitch) => {
    for (const [index, pile] of piles.entries()) {
      const [x, y] = [size.width / 2 + (index - piles.length / 2) * pitch, MARGIN + row * rowHeight + SWAY * width];
      if (pile) slots[pile] = { x, y, width: pitch, height: card.height + (row && SWAY * width), card, spreads: row > 0, fanned: row > 0 };
    }
  };
  centre(top, 0, 1.22 * width);
  for (let row = 0; row < rowsOf(across); row++) {
    centre(fans.slice(row * across, (row + 1) * across), row + 1, Math.min(room.width / across, 1.2 * wide * width));
  }
  return { slots, strip: Math.floor(STEP * width), type: Math.floor(STEP * width) };
}

/** How far a fan may spread. @param {Slot} slot */
export const reachOf = (slot) => slot.width - slot.card.width * (1 + BETWEEN);

/**
 * Where a card lies in its slot. The fan is centred, and its steps are measured at the indexes.
 * @param {Slot} slot @param {number} along how far from the first card @param {number} length the same for the last card
 */
export function onArc({ width, card }, along, length) {
  const aside = along - length / 2;
  const turn = (aside / (STEP * card.width)) * TURN;
  const sine = Math.sin((turn * Math.PI) / 180);
  return { x: (width - card.width) / 2 + aside - 0.3 * card.height * sine, y: (aside * sine) / 2, turn };
}
