// Twelve foundations at the hours, with eight columns under the dial or, on a wide screen, beside it.
import { gettext, interpolate } from "../../../site/i18n.js";
import { arrange, columnsOf, FINGER, planOf, scaleFor } from "../layouts/grid.js";
import { label } from "../naming.js";
import { isFoundation, numberOf, pileNames } from "../position.js";
import { columnRules } from "../rules/columns.js";
import { Foundations, inSuit } from "../rules/foundations.js";
/** @import { Box, Game, Position, Size, Slot } from "../types.js" */

const DIAL = ["TH", "JS", "QD", "KC", "2H", "3S", "4D", "5C", "6H", "7S", "8D", "9C"];
const COLUMNS = pileNames("t", 8);
const ACROSS = 14.2; // cards, where the dial lies beside the columns
const ACROSS_NARROW = 11.2;
const NARROW_DIAL = ["f11", "f12", "f1", "f10", null, "f2", "f9", null, "f3", "f8", null, "f4", "f7", "f6", "f5"];
// From twelve o'clock to three, as shares of the dial's radii. A low screen has no room for a round one.
const ROUND = { out: [0, 0.5, 0.866, 1], up: [1, 0.866, 0.5, 0], cardsTall: 5.2, cardsWide: 6.8 };
const FLAT = { out: [0, 0.34, 0.68, 1], up: [1, 0.9, 0.62, 0], cardsTall: 2.9, cardsWide: 7.6 };

const HOURS = new Foundations(
  DIAL.map((first, index) => inSuit(first, index + 1)),
  (foundation) => interpolate(gettext("%(hour)s o’clock"), { hour: numberOf(foundation) }),
);

/** @type {Game} */
export default {
  rules: { ...columnRules(HOURS, { kingOnAce: true }), caption },
  layout,
  dealt: { t: 5 },
};

/** Its hour, and the card that it wants next. @param {Position} position @param {string} pile */
function caption(position, pile) {
  if (!isFoundation(pile)) return "";
  const next = HOURS.next(position, pile);
  return next ? `${numberOf(pile)}: ${label(next)}` : "✓";
}

/** @param {Size} size @param {boolean} large */
function layout(size, large) {
  if (large || size.width <= 1.2 * size.height) return under(size, large);
  const cardsAcross = (size.width - 16) / FINGER;
  if (cardsAcross >= ACROSS) return beside(size);
  return cardsAcross >= ACROSS_NARROW ? besideNarrow(size) : under(size, false);
}

/** A small phone on its side has room for a dial three cards wide. @param {Size} size */
function besideNarrow(size) {
  const scale = scaleFor(size, { across: ACROSS_NARROW, cards: 1, strips: 11 }, false);
  return planOf(scale, {
    ...arrange(scale, columnsOf(scale.box, ACROSS_NARROW, 0, 3), [{ piles: NARROW_DIAL, across: 3 }]),
    ...arrange(scale, columnsOf(scale.box, ACROSS_NARROW, 3.2, 8), [{ piles: COLUMNS, across: 8, spreads: true }]),
  });
}

/** @param {Size} size @param {boolean} large */
function under(size, large) {
  const shape = size.height > 1.6 * size.width ? ROUND : FLAT;
  const across = large ? 4 : 8;
  const rows = COLUMNS.length / across;
  const scale = scaleFor(size, { across, cards: rows + (large ? 3 : shape.cardsTall), strips: 9 * rows }, large);
  const top = { ...scale.box, height: scale.card.height * (large ? 3 : shape.cardsTall) };
  const rest = { ...scale.box, y: top.y + top.height + 2 * scale.gap, height: scale.box.height - top.height - 2 * scale.gap };
  const columns = arrange(scale, rest, [{ piles: COLUMNS, across, spreads: true }]);
  if (large) return planOf(scale, { ...arrange(scale, top, [{ piles: pileNames("f", 12), across }]), ...columns });
  const { slots, dial } = dialIn(top, shape, scale.card);
  return { ...planOf(scale, { ...slots, ...columns }), dial };
}

/** @param {Size} size */
function beside(size) {
  const scale = scaleFor(size, { across: ACROSS, cards: 1, strips: 11 }, false);
  const left = columnsOf(scale.box, ACROSS, 0, 6);
  const { slots, dial } = dialIn({ ...left, height: Math.min(left.height - scale.gap, 1.2 * left.width) }, ROUND, scale.card);
  const columns = arrange(scale, columnsOf(scale.box, ACROSS, 6.2, 8), [{ piles: COLUMNS, across: 8, spreads: true }]);
  return { ...planOf(scale, { ...slots, ...columns }), dial };
}

/** @param {Box} box @param {typeof ROUND} shape @param {Size} largest */
function dialIn(box, { out, up, cardsTall, cardsWide }, largest) {
  const card = {
    width: Math.floor(Math.min(largest.width, box.width / cardsWide)),
    height: Math.floor(Math.max(FINGER, Math.min(largest.height, box.height / cardsTall))),
  };
  const width = Math.max(FINGER, card.width);
  const radiusY = Math.min(box.height - card.height, 1.1 * (box.width - width)) / 2;
  const radiusX = Math.min((box.width - width) / 2, Math.max(radiusY, (width * cardsWide) / 2));
  const [centreX, centreY] = [box.x + box.width / 2, box.y + box.height / 2];
  /** @type {Record<string, Slot>} */
  const slots = {};
  for (let hour = 1; hour <= 12; hour++) {
    const step = 3 - Math.abs((hour % 6) - 3);
    const x = centreX + (hour < 6 ? 1 : -1) * out[step] * radiusX - width / 2;
    const y = centreY + (hour > 3 && hour < 9 ? 1 : -1) * up[step] * radiusY - card.height / 2;
    slots[`f${hour}`] = { x, y, width, height: card.height, card, spreads: false };
  }
  return { slots, dial: { x: centreX - radiusX, y: centreY - radiusY, width: 2 * radiusX, height: 2 * radiusY } };
}
