// The large-index deck: under the index, one big pip or a portrait that reads on the smallest card.
import { suitOf } from "../cards.js";
import { BLACK, PIPS, RED } from "../drawing/suits.js";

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

/** @type {import("../types.js").Art} */
export default function art(card) {
  const court = COURTS[card[0]];
  return court ? { width: 40, height: 40, shapes: court } : { width: 100, height: 100, shapes: `<path d="${PIPS[suitOf(card)]}"/>` };
}
