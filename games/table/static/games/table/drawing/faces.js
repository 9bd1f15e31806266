// A card's face: an index that shows on a covered card, and the art of the deck in use.
import { isFaceDown, rankOf, suitOf } from "../cards.js";
import largeArt from "../decks/large.js";
import { rankLabel } from "../naming.js";
import { options } from "../options.js";
import { add } from "./elements.js";
import { FOUR_INKS, INKS, PIPS } from "./suits.js";
/** @import { Art } from "../types.js" */

const FIRST_COURT = 11;
const roomy = matchMedia("(min-width: 44rem) and (min-height: 31rem)");

/** @type {Record<string, Art>} */
const decks = { large: largeArt };

/** Unless the player has chosen, a phone gets the large indexes. */
export const chosenDeck = () => options.deck || (roomy.matches ? "classic" : "large");

/** The chosen one, once it has come. */
export const deckInUse = () => (chosenDeck() in decks ? chosenDeck() : "large");

/** @returns {Promise<boolean>} whether another deck is in use now. With no connection, the large one stays. */
export async function loadDeck() {
  if (chosenDeck() !== "classic" || decks.classic) return false;
  const module = await import("../decks/classic.js").catch(() => null);
  if (module) decks.classic = module.default;
  return Boolean(module);
}

/** @param {HTMLElement} element @param {string} card */
export function paint(element, card, deck = deckInUse()) {
  element.dataset.card = card;
  element.className = isFaceDown(card) ? "card back" : "card";
  element.replaceChildren();
  if (isFaceDown(card)) return element;
  const [suit, rank] = [suitOf(card), rankLabel(rankOf(card))];
  const ink = (element.style.color = (options.fourColours ? FOUR_INKS : INKS)[suit]);
  const index = add(element, "span", "index");
  add(index, "span", rank.length > 1 ? "rank wide" : "rank", rank);
  add(index, "span", "pip").style.backgroundImage = image("index", ink, { width: 100, height: 100, shapes: `<path d="${PIPS[suit]}"/>` });
  add(element, "span", rankOf(card) < FIRST_COURT ? "figure" : "figure court").style.backgroundImage = image("figure", ink, decks[deck](card));
  if (deck === "classic") element.append(index.cloneNode(true));
  return element;
}

/**
 * As a background: a hundred inline pictures would slow every frame. Each `use` gets a picture of its own, since one
 * that is drawn in two sizes takes twice as long to paint.
 * @param {string} use @param {string} ink @param {ReturnType<Art>} art
 */
function image(use, ink, { width, height, shapes }) {
  const box = `width="${width}" height="${height}" viewBox="0 0 ${width} ${height}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" id="${use}" ${box} fill="${ink}">${shapes}</svg>`;
  return `url("data:image/svg+xml,${encodeURIComponent(svg)}")`;
}
