// The suits' shapes, each in a square of 100, and their inks.
export const [BLACK, RED] = ["#1e1c19", "#b7211d"];
/** @type {Record<string, string>} */
export const INKS = { C: BLACK, D: RED, H: RED, S: BLACK };
/** @type {Record<string, string>} */
export const FOUR_INKS = { ...INKS, C: "#0c6b2c", D: "#1452b8" };

/** @type {Record<string, string>} */
export const PIPS = {
  C: "M50 4a21 21 0 0 1 16 35 21 21 0 1 1-12 28c1 13 4 22 11 29H35c7-7 10-16 11-29a21 21 0 1 1-12-28A21 21 0 0 1 50 4z",
  D: "M50 2Q68 29 90 50 68 71 50 98 32 71 10 50 32 29 50 2z",
  H: "M50 95C38 76 4 58 4 32 4 17 15 7 28 7c10 0 18 6 22 17C54 13 62 7 72 7c13 0 24 10 24 25 0 26-34 44-46 63z",
  S: "M50 2C62 21 93 37 93 60c0 12-9 21-21 21-8 0-14-4-18-11 1 12 4 20 11 27H35c7-7 10-15 11-27-4 7-10 11-18 11C16 81 7 72 7 60 7 37 38 21 50 2z",
};

/** @param {string} suit */
export const pip = (suit) => `<svg class="pip" viewBox="0 0 100 100"><path d="${PIPS[suit]}"/></svg>`;
