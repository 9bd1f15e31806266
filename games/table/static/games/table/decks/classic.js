// The classic deck, on a card of 100 by 140: every pip in its place, and courts with two heads.
import { rankOf, suitOf } from "../cards.js";
import { BLACK, PIPS } from "../drawing/suits.js";

const [LEFT, MIDDLE, RIGHT] = [36, 50, 64];
/** @param {number[]} heights */
const pairs = (...heights) => heights.flatMap((y) => [[LEFT, y], [RIGHT, y]]);
/** @param {number[]} heights */
const singles = (...heights) => heights.map((y) => [MIDDLE, y]);

/** The pips' centres, from the 2 to the 10. */
const PATTERNS = [
  singles(28, 112),
  singles(28, 70, 112),
  pairs(28, 112),
  [...pairs(28, 112), ...singles(70)],
  pairs(28, 70, 112),
  [...pairs(28, 70, 112), ...singles(49)],
  [...pairs(28, 70, 112), ...singles(49, 91)],
  [...pairs(25, 55, 85, 115), ...singles(70)],
  [...pairs(25, 55, 85, 115), ...singles(40, 100)],
];

const [GOLD, CRIMSON, BLUE, GREEN, STEEL, SKIN, LINEN] = ["#e2ae3c", "#b5302b", "#2b4f8e", "#2f6f55", "#c9d2da", "#f8e6cb", "#fffdf7"];

/** @param {string} fill @param {string} outline */
const shape = (fill, outline) => `<path fill="${fill}" d="${outline}"/>`;
/** @param {string} colour @param {number} width @param {string} path @param {string} [dashes] */
const line = (colour, width, path, dashes = "none") => `<path fill="none" stroke="${colour}" stroke-width="${width}" stroke-dasharray="${dashes}" d="${path}"/>`;
/** @param {string} fill @param {number} x @param {number} y @param {number} radius */
const dot = (fill, x, y, radius) => `<circle fill="${fill}" cx="${x}" cy="${y}" r="${radius}"/>`;
/** @param {number} top */
const staff = (top) => shape(GOLD, `M27 ${top}h2V70h-2z`);
const stem = line(GREEN, 1.4, "M28 60V36") + shape(GREEN, "M28 47q-5-1-5-7 5 1 5 7z");

/** Each suit's court has its own colours, trim and hair, and each figure its own thing to hold. */
const HOUSES = {
  C: {
    robe: GREEN, cloak: CRIMSON, hair: "#7a4a22", trim: "0 3.6", looksRight: true,
    K: staff(30) + dot(BLUE, 28, 28, 4.2) + line(GOLD, 1.4, "M24 28h8M28 24v-7M25.5 19.5h5"),
    Q: stem + dot(LINEN, 28, 28, 2.6) + dot(LINEN, 25.2, 32.6, 2.6) + dot(LINEN, 30.8, 32.6, 2.6) + dot(GOLD, 28, 31.2, 1.6),
    J: staff(26) + shape(STEEL, "M28 13l4 11-4 5-4-5z"),
  },
  D: {
    robe: GOLD, cloak: CRIMSON, hair: "#c9803a", trim: "3 3", looksRight: false,
    K: staff(16) + shape(STEEL, "M29 21q4 0 7-4 2 8 0 15-3-4-7-4z"),
    Q: stem + shape(CRIMSON, "M28 37q-6-2-4.5-11l2.5 3 2-5 2 5 2.5-3Q34 35 28 37z"),
    J: staff(26) + shape(STEEL, "M28 12l2 9 5 2-5 2v4h-4v-3l-3.5 2v-9l3.5 2z"),
  },
  H: {
    robe: CRIMSON, cloak: BLUE, hair: "#e9c66a", trim: "0 5", looksRight: true,
    K: staff(26) + shape(GOLD, "M28 14l1.7 5 4.3 2-4.3 2-1.7 5-1.7-5-4.3-2 4.3-2z") + dot(CRIMSON, 28, 21, 1.6),
    Q: stem + dot(CRIMSON, 28, 31, 5) + line(LINEN, 0.8, "M28 31a1 1 0 0 1 2 0 2.2 2.2 0 0 1-4.4 0 3 3 0 0 1 4-2.8"),
    J: shape(LINEN, "M28 58C20 40 23 24 31 16c4 12 2 28-3 42z") + line(BLACK, 0.6, "M28 60q-1-24 3-42"),
  },
  S: {
    robe: BLUE, cloak: GOLD, hair: "#3b3633", trim: "6 3", looksRight: false,
    K: shape(STEEL, "M28 13l2.3 5v34h-4.6V18z") + line(BLACK, 0.4, "M28 18v34") + shape(GOLD, "M23 52h10v2.5h-4V64h-2v-9.5h-4z"),
    Q: staff(28) + shape(GOLD, "M28 17q4 5 1 10 4-4 4.5 0-1 3-5.5 3t-5.5-3q.5-4 4.5 0-3-5 1-10z"),
    J: staff(14) + shape(CRIMSON, "M29 15h9l-3 4 3 4h-9z"),
  },
};
/** @typedef {typeof HOUSES.S} House */

// A figure looks to the left, and ends at the card's middle.
const FACE = shape(SKIN, "M46 42h9v8q-4.5 4-9 0z") + shape(SKIN, "M42 26h16.5v9c0 6-4 10.5-9.5 10.5S41.5 40 41.5 35z")
  + line(BLACK, 0.6, "M43 30.5q2-1.2 3.6 0M50 30.5q2.5-1.4 5 0M47.4 31.5l-1.6 5.5h2.2") + dot(BLACK, 44.5, 32.6, 0.6) + dot(BLACK, 51.8, 32.6, 0.6);

/** @type {Record<string, (house: House) => string>} */
const HEADS = {
  K: ({ hair, robe }) => shape(hair, "M40 26h21c1 7 1 11 4 15 0 5-6 6-9 3H42c-4 1-6-2-4-5 2-3 2-8 2-13z") + FACE
    + shape(hair, "M41.6 37q3 4 6 1.5 6 3 10.8-2.5c0 8-4 14-10 17-4-4-6.8-9-6.8-16z") + line(LINEN, 0.9, "M46 41.5h4")
    + shape(robe, "M41 24q-1-9 9.5-9t9.5 9z") + shape(GOLD, "M40.5 27L37 14l7 6.5 6.5-8 6.5 8 7-6.5-3.5 13z") + line(CRIMSON, 1.8, "M43 24.3h16", "0 3.75"),
  Q: ({ hair, cloak }) => shape(cloak, "M41 23h19c5 9 4 19 9 29H36c4-9 2-20 5-29z") + shape(hair, "M41 24h19c2 8 1 15 3 24H39c1-8 0-16 2-24z") + FACE
    + shape(hair, "M41 25h18v9q-7-2-10.5-7.5Q46 30 41 31z") + line(CRIMSON, 1.3, "M46.3 40.4q1.7.9 3.4 0") + line(GOLD, 1.6, "M46 48.5q4.5 4 9 0", "0 2")
    + shape(GOLD, "M41.5 25L39.5 17l6 3.5 5-6 5 6 6-3.5-2 8q-9-2.5-18 0z") + dot(LINEN, 39.5, 16, 1.4) + dot(LINEN, 50.5, 13.6, 1.4) + dot(LINEN, 61.5, 16, 1.4),
  J: ({ hair, robe, cloak }) => shape(hair, "M41 25h20v12q4 2 2 6t-8 1H43q-5 0-4-4 2-2 2-5z") + FACE + line(BLACK, 0.7, "M46 40.3q2 1 4.4-.2")
    + shape(LINEN, "M57 21c2-7 8-9 15-8-2 6-7 10-15 8z") + shape(robe, "M41 25c-5-3-4-9 3-9l14 1c6 1 6 6 3 9z") + shape(cloak, "M40.5 23.5h21V27h-21z"),
};

/** @param {House} house */
function body({ robe, cloak, trim }) {
  return shape(robe, "M21 70V61q5-10 24-13 5.5 6 11 0 18 3 23 13v9z") + shape(LINEN, "M45 49q5.5 6 11 0l-2 21h-7z")
    + line(BLACK, 1.3, "M50.5 57v13", "0 3.5") + shape(cloak, "M45 48l2.5 22h-8l-4-19.5zM56 48l-2.5 22h8l4-19.5z")
    + line(LINEN, 1.8, "M41 52.5l2.5 17M60 52.5l-2.5 17", trim) + line(cloak, 1.2, "M67 57q6 2 10 7M66 63q5 1 8 6");
}

/** @param {string} suit @param {number} x @param {number} y @param {number} size */
function pipAt(suit, x, y, size) {
  return `<path transform="translate(${x} ${y}) rotate(${y > 70 ? 180 : 0}) scale(${size / 100}) translate(-50 -50)" d="${PIPS[suit]}"/>`;
}

/** @param {string} suit @param {"J" | "Q" | "K"} rank */
function court(suit, rank) {
  const house = HOUSES[/** @type {keyof HOUSES} */ (suit)];
  const pen = `stroke="${BLACK}" stroke-width=".6" stroke-linejoin="round" stroke-linecap="round"`;
  const figure = `<g ${pen}>${body(house)}${HEADS[rank](house)}${house[rank]}${dot(SKIN, 28, 59, 3)}</g>${pipAt(suit, 72, 33, 10.5)}`;
  const half = house.looksRight ? `<g transform="matrix(-1 0 0 1 100 0)">${figure}</g>` : figure;
  const frame = `<rect x="21" y="10" width="58" height="120" rx="2" fill="#f7efd9" stroke="${house.robe}" stroke-width=".9"/>`;
  return `${frame}${half}<g transform="rotate(180 50 70)">${half}</g>${line(GOLD, 2.4, "M21.5 70h57")}`;
}

/** @param {string} card */
function shapesOf(card) {
  const [suit, rank] = [suitOf(card), card[0]];
  if (rank === "J" || rank === "Q" || rank === "K") return court(suit, rank);
  if (rank === "A") return pipAt(suit, MIDDLE, 70, 48);
  return PATTERNS[rankOf(card) - 2].map(([x, y]) => pipAt(suit, x, y, rankOf(card) < 7 ? 23 : 19.5)).join("");
}

/** @type {import("../types.js").Art} */
export default (card) => ({ width: 100, height: 140, shapes: shapesOf(card) });
