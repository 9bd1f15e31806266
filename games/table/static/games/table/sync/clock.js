// How long a game has lasted. A ranked game or a race runs on the server's clock; any other stops while its page is away.
/** @import { Attempt } from "../types.js" */

const DRIFT_MS = 2000;

export class Clock {
  #counted = 0;
  /** Since when it has run, or null while it is stopped. @type {number | null} */
  #since = null;

  /** @param {Attempt} attempt which may be as old as the device's own count @param {{ms: number, at: number}} [kept] that count */
  constructor(attempt, kept) {
    this.pauses = !attempt.ranked && attempt.mode !== "race";
    const counted = kept ? kept.ms + (this.pauses ? 0 : Date.now() - kept.at) : 0;
    this.#counted = Math.max(counted, this.pauses ? (attempt.played_ms ?? 0) : attempt.elapsed_ms);
    this.run(true);
  }

  get ms() {
    return this.#counted + (this.#since === null ? 0 : Date.now() - this.#since);
  }

  /** @param {boolean} isPlaying */
  run(isPlaying) {
    this.#counted = this.ms;
    this.#since = isPlaying && !(this.pauses && document.hidden) ? Date.now() : null;
  }

  /** @param {Attempt} attempt fresh from the server */
  follow(attempt) {
    const told = this.pauses ? Math.max(this.ms, attempt.played_ms ?? 0) : attempt.elapsed_ms;
    if (Math.abs(told - this.ms) > DRIFT_MS) this.#counted += told - this.ms;
  }
}
