// The pack. A card is its notation, as in "TC"; one that the server has not shown yet starts with "?".
export const RANKS = "A23456789TJQK";
export const SUITS = "CDHS";
export const SUIT_SYMBOLS = "♣♦♥♠";
export const KING = 13;
export const PACK_SIZE = 52;

/** @param {string} card @returns {number} from 1 */
export const rankOf = (card) => RANKS.indexOf(card[0]) + 1;

/** @param {string} card */
export const suitOf = (card) => card[1];

/** @param {number} rank @param {string} suit */
export const cardOf = (rank, suit) => RANKS[rank - 1] + suit;

/** Counts round past the king. @param {number} rank */
export const nextRank = (rank, step = 1) => ((rank + step - 1) % KING) + 1;

/** @param {string} card */
export const isFaceDown = (card) => card[0] === "?";

/** @param {string | number} name tells it from other cards that lie face down */
export const faceDown = (name) => `?${name}`;
