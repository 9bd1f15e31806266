// Games in progress on this device. They survive a reload, and tabs share them.
import { forget, recall, remember } from "../../../accounts/device.js";
import { project } from "./projection.js";
/** @import { Attempt } from "../types.js" */
/** @import { Swept } from "./projection.js" */

/** @typedef {{attempt: Attempt, pending: string[], followers: number[], swept: Swept, clock?: {ms: number, at: number}}} Kept */

const MOST_KEPT = 20;

/** @param {string} id @returns {Kept | null} */
export const keptGame = (id) => recall(`game:${id}`);

/** @returns {Kept[]} the latest first */
export const keptGames = () => (recall("games") ?? []).flatMap((/** @type {string} */ id) => keptGame(id) ?? []);

/** Whether it is unfinished, and was last played without a connection. @param {Kept} kept */
export const isInterrupted = ({ attempt, pending, swept }) => pending.length > 0 && project(attempt, pending, swept).status === "playing";

/** Only a game that the server has in full is ever dropped to make room. @param {Kept} kept */
export function keep(kept) {
  const { id } = kept.attempt;
  remember(`game:${id}`, kept);
  if (recall("games")?.[0] === id) return;
  const others = keptGames().filter((other) => other.attempt.id !== id);
  const dropped = others.slice(MOST_KEPT).filter((other) => !other.pending.length);
  for (const other of dropped) drop(other.attempt.id);
  remember("games", [id, ...others.filter((other) => !dropped.includes(other)).map((other) => other.attempt.id)]);
}

/** @param {string} id */
export const drop = (id) => forget(`game:${id}`);

/** @param {string} id @param {() => void} onChange called when another tab has changed it @param {AbortSignal} signal */
export function watchKept(id, onChange, signal) {
  addEventListener("storage", ({ key }) => key?.endsWith(`game:${id}`) && onChange(), { signal });
}
