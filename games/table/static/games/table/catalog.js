// The games that this page has loaded. Each is the default export of games/<its slug>.js.
import { loadDeck } from "./drawing/faces.js";
/** @import { Game } from "./types.js" */

/** @type {Record<string, Game>} */
export const GAMES = {};

/** Comes before anything else is done with a game. @param {string} slug */
export async function loadGame(slug) {
  const [module] = await Promise.all([import(`./games/${slug}.js`), loadDeck()]);
  GAMES[slug] = module.default;
}
