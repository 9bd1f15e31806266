// Cards as a player reads them, hears them and types them.
import { gettext, interpolate } from "../../site/i18n.js";
import { cardOf, rankOf, SUIT_SYMBOLS, SUITS, suitOf } from "./cards.js";
import { indexLanguage } from "./options.js";

const NUMBERS = ["2", "3", "4", "5", "6", "7", "8", "9", "10"];
/** @type {Record<string, string[]>} */
const INDEXES = { en: ["A", ...NUMBERS, "J", "Q", "K"], da: ["E", ...NUMBERS, "Kn", "D", "K"], "da-b": ["E", ...NUMBERS, "B", "D", "K"] };
/** @type {Record<string, number>} */
const TYPED_RANKS = { a: 1, e: 1, t: 10, j: 11, b: 11, kn: 11, q: 12, d: 12, k: 13 };
const TYPED_SUITS = ["ck♣", "dr♦", "h♥", "s♠"];

/** @param {number} rank */
export const rankLabel = (rank) => (INDEXES[indexLanguage()] ?? INDEXES.en)[rank - 1];

/** @param {string} suit */
const suitSymbol = (suit) => SUIT_SYMBOLS[SUITS.indexOf(suit)];

/** As in "10♣". @param {string} card */
export const label = (card) => rankLabel(rankOf(card)) + suitSymbol(suitOf(card));

/** @param {number} rank */
export function rankName(rank) {
  return { 1: gettext("ace"), 11: gettext("jack"), 12: gettext("queen"), 13: gettext("king") }[rank] ?? String(rank);
}

/** @param {string} suit */
export function suitName(suit) {
  return [gettext("clubs"), gettext("diamonds"), gettext("hearts"), gettext("spades")][SUITS.indexOf(suit)];
}

/** Any text with its cards in words, since screen readers make little of "Kn♣". @param {string} text */
export function spoken(text) {
  return text.replace(/(?:10|Kn|[2-9AEJBQDK])[♣♦♥♠]/g, (written) => {
    const card = readCard(written) ?? "";
    return interpolate(gettext("%(rank)s of %(suit)s"), { rank: rankName(rankOf(card)), suit: suitName(suitOf(card)) });
  });
}

/** The card that was typed, in English or Danish letters: "7s", "10h", "qd", "knr". @param {string} text */
export function readCard(text) {
  const [, rank, suit] = text.toLowerCase().match(/^\s*(1[0-3]|kn|[1-9aetjbqdk])\s*([ck♣dr♦h♥s♠])\ufe0f?\s*$/) ?? [];
  if (!rank) return null;
  return cardOf(TYPED_RANKS[rank] ?? Number(rank), SUITS[TYPED_SUITS.findIndex((letters) => letters.includes(suit))]);
}

/** Whether a suit would make a card of it. @param {string} text */
export const isTypedRank = (text) => readCard(`${text}s`) !== null;
