// Practice deals that the device holds, so that a game can begin without a connection.
import { recall, remember } from "../../../accounts/device.js";
import { request } from "../../../site/api.js";
import { keepOnDevice } from "../../../site/app.js";
import { cardsUp } from "../position.js";
import { project } from "./projection.js";
/** @import { Session } from "./session.js" */
/** @import { Attempt, Deal, Position } from "../types.js" */

/** @typedef {{number: number, level: string, position: Position, deal: Deal, played?: boolean}} Held */

/** @returns {Held[]} */
const heldDeals = () => recall("practice") ?? [];

/** Gets the site's files, and new deals if any has been played. Call it once the cards are dealt, so that it never holds them up. */
export async function prepareForOffline() {
  if (!(await keepOnDevice())) return;
  if (heldDeals().length && !heldDeals().some(({ played }) => played)) return;
  const reply = await request("GET", "/practice").catch(() => null);
  if (reply?.ok) remember("practice", reply.body.deals);
}

/**
 * A new game on a held deal of that number or level, if there is one. The one that was played longest ago comes first.
 * @param {string} game @param {{number?: number, level?: string}} wanted
 * @returns {Attempt | null}
 */
export function beginHeld(game, { number, level }) {
  const deals = heldDeals();
  const held = deals.find((each) => each.position.game === game && (number ? each.number === number : each.level === level));
  if (!held) return null;
  remember("practice", [...deals.filter((other) => other !== held), { ...held, played: true }]);
  return begunHere(held);
}

/** A new game on a session's practice deal, which need not be a held one. @param {Session} session @returns {Attempt | null} */
export function beginAgain({ attempt, pending, shown, swept }) {
  const { number, level, deal } = attempt;
  const { position, waiting } = project(attempt, [...pending, ...shown.standing.map(() => "undo")], swept);
  return number && deal && !waiting ? begunHere({ number, level, position, deal }) : null;
}

/** @param {Omit<Held, "level"> & Pick<Attempt, "level">} held @returns {Attempt} */
function begunHere({ number, level, position, deal }) {
  const score = { net: cardsUp(position), cards_up: cardsUp(position), helps: 0, moves: 0, time_ms: 0 };
  const unranked = { ranked: false, day: null, par: null, closes_at: null, helps_allowed: true };
  const fresh = { log: [], tips: 0, elapsed_ms: 0, score, unsent: true };
  return { id: crypto.randomUUID(), game: position.game, mode: "practice", status: "playing", number, level, position, deal, ...unranked, ...fresh };
}
