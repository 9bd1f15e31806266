// How one pile lies in its slot. Short of room, a built run folds to its ends; after that the deepest cards are put away.
import { reachOf } from "./arcs.js";
/** @import { Slot } from "../types.js" */

/** The height of the band that stands for the cards put away: a finger must hit it. */
export const BAND = 44;
const FOLD_EDGE = 5;

/**
 * @typedef {object} Spread
 * @property {{along: number, shown: boolean, folded: boolean}[]} places `folded` marks the first card of a folded run
 * @property {number} putAway
 */

/** @param {string[]} cards @param {Slot} slot @param {number} strip @param {(card: string) => string[]} parents @returns {Spread} */
export function spread(cards, slot, strip, parents) {
  if (!slot.spreads) return { places: cards.map(() => ({ along: 0, shown: true, folded: false })), putAway: 0 };
  const room = (slot.fanned ? reachOf(slot) : slot.height - slot.card.height) + 0.5;
  const places = cards.map(() => ({ along: 0, shown: true, folded: false }));
  const needed = () => (places.filter((place) => place.shown).length - 1) * strip;

  for (const [first, last] of runsOf(cards, parents)) {
    if (needed() <= room) break;
    places[first].folded = true;
    for (const place of places.slice(first + 1, last)) place.shown = false;
  }
  const band = needed() > room ? BAND : 0;
  for (const place of places.slice(0, -1)) if (band + needed() > room) place.shown = place.folded = false;

  const folds = places.filter((place) => place.folded).length;
  const edge = Math.min(FOLD_EDGE, Math.floor((room - band - needed()) / (folds || 1)));
  let along = band;
  for (const place of places) {
    place.along = along;
    if (place.shown) along += strip + (place.folded ? edge : 0);
  }
  return { places, putAway: band ? places.findIndex((place) => place.shown) : 0 };
}

/** The first and last place of each run of three or more, the longest first. @param {string[]} cards @param {(card: string) => string[]} parents */
function runsOf(cards, parents) {
  const runs = [];
  for (let first = 0, last = 0; last < cards.length; last++) {
    if (last + 1 < cards.length && parents(cards[last + 1]).includes(cards[last])) continue;
    if (last - first >= 2) runs.push([first, last]);
    first = last + 1;
  }
  return runs.sort((one, other) => other[1] - other[0] - (one[1] - one[0]));
}
