// Our own cards: an index that shows on a covered card, over a large pip or a court figure.
import { isFaceDown, rankOf, suitOf } from "../cards.js";
import { rankLabel } from "../naming.js";
import { options } from "../options.js";
import { add } from "./elements.js";

const [BLACK, RED] = ["#1e1c19", "#b7211d"];
/** @type {Record<string, string>} */
const INKS = { C: BLACK, D: RED, H: RED, S: BLACK };
/** @type {Record<string, string>} */
const FOUR_INKS = { ...INKS, C: "#0c6b2c", D: "#1452b8" };

/** @type {Record<string, string>} */
const PIPS = {
  C: "M50 4a21 21 0 0 1 16 35 21 21 0 1 1-12 28c1 13 4 22 11 29H35c7-7 10-16 11-29a21 21 0 1 1-12-28A21 21 0 0 1 50 4z",
  D: "M50 2Q68 29 90 50 68 71 50 98 32 71 10 50 32 29 50 2z",
  H: "M50 95C38 76 4 58 4 32 4 17 15 7 28 7c10 0 18 6 22 17C54 13 62 7 72 7c13 0 24 10 24 25 0 26-34 44-46 63z",
  S: "M50 2C62 21 93 37 93 60c0 12-9 21-21 21-8 0-14-4-18-11 1 12 4 20 11 27H35c7-7 10-15 11-27-4 7-10 11-18 11C16 81 7 72 7 60 7 37 38 21 50 2z",
};

const [SKIN, HAIR, GOLD, LINEN, LIPS] = ["#f2d3ae", "#8a5426", "#e3ab36", "#d9d4c7", RED].map((colour) => `fill="${colour}"`);
const [EYES, MOUTH] = [1.6, 0.8].map((width) => `fill="none" stroke="${BLACK}" stroke-width="${width}" stroke-linecap="round"`);
const ROBE = '<path d="M3 40c0-8 7-12 17-12s17 4 17 12z"/>';
const HEAD = `<circle ${SKIN} cx="20" cy="20" r="7.6"/><path ${EYES} d="M17 19v1M23 19v1"/>`;
/** @type {Record<string, string>} */
const COURTS = {
  J: `${ROBE}<path ${HAIR} d="M11 15h18v9q-9 4-18 0z"/><path ${LINEN} d="M13 28l3 6 4-3 4 3 3-6z"/>${HEAD}
      <path ${MOUTH} d="M18 24q2 1.2 4 0"/><path ${GOLD} d="M24 12c1-7 6-10 12-9-1 5-5 9-12 9z"/>
      <path d="M10 17c-2-6 4-10 11-10s11 4 9 9c-6-2-14-2-20 1z"/>`,
  Q: `<path ${HAIR} d="M20 9C12 9 9 15 10 22c0 4-3 5-2 10h24c1-5-2-6-2-10 1-7-2-13-10-13z"/>${ROBE}
      <path ${SKIN} d="M14 28.5q6 9 12 0l-6-3z"/>${HEAD}<circle ${GOLD} cx="20" cy="34" r="1.8"/>
      <path ${LIPS} d="M17.8 23.5h4.4q-2.2 2.8-4.4 0z"/>
      <path ${GOLD} d="M12.5 15L11 6l5 3.5L20 3l4 6.5L29 6l-1.5 9q-7.5-3-15 0z"/>`,
  K: `${ROBE}<path ${GOLD} d="M11 29.5l4-1.2L18 40h-4zm18 0l-4-1.2L22 40h4z"/>${HEAD}
      <path ${LINEN} d="M12 15c-2 9 2 17 8 20 6-3 10-11 8-20l-2 6.5q-6 2-12 0z"/><path ${MOUTH} d="M18 25.5h4"/>
      <path ${GOLD} d="M11.5 15.5L9 3l6 5 5-7 5 7 6-5-2.5 12.5z"/><circle cx="20" cy="11.5" r="1.7"/>`,
};

/** @param {string} suit */
export const pip = (suit) => `<svg class="pip" viewBox="0 0 100 100"><path d="${PIPS[suit]}"/></svg>`;

/** @param {HTMLElement} element @param {string} card */
export function paint(element, card) {
  element.dataset.card = card;
  element.className = isFaceDown(card) ? "card back" : "card";
  element.replaceChildren();
  if (isFaceDown(card)) return element;
  const [suit, court] = [suitOf(card), COURTS[card[0]]];
  const ink = (element.style.color = (options.fourColours ? FOUR_INKS : INKS)[suit]);
  const shape = `<path d="${PIPS[suit]}"/>`;
  add(add(element, "span", "index", rankLabel(rankOf(card))), "span", "pip").style.backgroundImage = image("index", 100, ink, shape);
  add(element, "span", court ? "figure court" : "figure").style.backgroundImage = image("figure", court ? 40 : 100, ink, court ?? shape);
  return element;
}

/**
 * As a background: a hundred inline pictures would slow every frame. Each `use` gets a picture of its own, since one
 * that is drawn in two sizes takes twice as long to paint.
 * @param {string} use @param {number} size @param {string} ink @param {string} shapes
 */
function image(use, size, ink, shapes) {
  const box = `width="${size}" height="${size}" viewBox="0 0 ${size} ${size}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" id="${use}" ${box} fill="${ink}">${shapes}</svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
}
