// One attempt, and the queue of entries that the server has yet to confirm. Sending a request twice does no harm.
import { request } from "../../../site/api.js";
import { gettext } from "../../../site/i18n.js";
import { isReveal } from "../position.js";
import { Clock } from "./clock.js";
import { drop, keep, keptGame, watchKept } from "./kept.js";
import { project, sweptKey } from "./projection.js";
/** @import { Attempt } from "../types.js" */
/** @import { Kept } from "./kept.js" */

const MOST_A_REQUEST = 500;
const FIRST_RETRY_MS = 400;
const LAST_RETRY_MS = 8000;
const SLOW_MS = 4000;
const PRACTICE_GATHERS_MS = 15_000; // it needs no answer, so its moves are sent many at a time
// While a sign-in in another tab changes the cookies, the attempt can seem to be somebody else's.
const TRIES_BEFORE_GONE = 4;

/** Where two logs part, or Infinity if one only goes further. @param {string[]} log @param {string[]} other */
function parting(log, other) {
  const index = log.findIndex((entry, at) => at < other.length && entry !== other[at]);
  return index < 0 ? Infinity : index;
}

/** Dispatches "change", and "objection" with a sentence as its detail when entries had to be given up. */
export class Session extends EventTarget {
  /** @type {string[]} */
  pending = [];
  /** Places in the log of moves that came of the gesture before them. @type {number[]} */
  followers = [];
  /** @type {Kept["swept"]} */
  swept = {};
  offline = false;
  /** Of a site by invitation. What waits is kept for when the player is back. */
  signedOut = false;
  #sending = false;
  #failures = 0;
  #timer = 0;
  #gathering = 0;
  #listening = new AbortController();

  /** @param {Attempt} attempt */
  constructor(attempt) {
    super();
    const { clock, ...kept } = keptGame(attempt.id) ?? {};
    /** @type {Attempt} */
    this.attempt = attempt;
    this.clock = new Clock(attempt, clock);
    this.shown = project(attempt, [], {});
    Object.assign(this, kept);
    if (!this.#isBehind(attempt)) this.#take(attempt);
    this.#changed();
    const { signal } = this.#listening;
    watchKept(attempt.id, () => this.#followOtherTab(), signal);
    addEventListener("online", () => this.catchUp(), { signal });
    addEventListener("offline", () => this.#setOffline(true), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && this.catchUp(), { signal });
    document.addEventListener("visibilitychange", () => this.#comeOrGo(), { signal });
    this.#send();
  }

  get log() {
    return [...this.attempt.log, ...this.pending];
  }

  /** @param {string[]} entries one gesture's @param {boolean} [follow] whether they belong to the gesture before */
  push(entries, follow = false) {
    const start = this.log.length;
    if (entries[0] === "redeal") this.swept = { ...this.swept, [sweptKey(this.shown.standing)]: this.shown.position };
    if (entries[0] !== "undo") this.followers.push(...entries.map((_, offset) => start + offset).slice(follow ? 0 : 1));
    this.pending = [...this.pending, ...entries];
    this.#keep();
    this.#changed();
    if (!this.attempt.deal || this.shown.waiting || this.shown.status !== "playing") this.#send();
    else this.#gathering ||= setTimeout(() => this.#send(), PRACTICE_GATHERS_MS);
  }

  nextChange() {
    return new Promise((resolve) => this.addEventListener("change", resolve, { once: true }));
  }

  /** @returns {Promise<boolean>} whether the server has every entry; false as soon as it is out of reach */
  async settled() {
    if (this.#gathering) this.#send();
    while (this.#isAhead && !this.offline) await this.nextChange();
    return !this.#isAhead;
  }

  /** Sends what waits, or else asks how the attempt stands. */
  async catchUp() {
    // A page that slept has missed what other tabs queued, and must not write over it.
    this.#adopt(keptGame(this.attempt.id));
    if (this.#isAhead) return this.#send();
    if (this.attempt.status !== "playing") return;
    const reply = await request("GET", `/attempts/${this.attempt.id}`).catch(() => null);
    if (reply?.ok && reply.body) this.receive(reply.body);
    if (reply) this.#setSignedOut(reply.status === 401);
    this.#setOffline(!reply);
    if (!reply && !this.pending.length) this.#catchUpIn(SLOW_MS);
  }

  /** An older reply that arrives late is ignored. @param {Attempt} attempt fresh from the server */
  receive(attempt) {
    if (this.#isBehind(attempt)) return;
    this.clock.follow(attempt);
    this.#take(attempt);
    this.#changed();
  }

  /** @param {Attempt} attempt */
  #take(attempt) {
    this.#confirm(attempt);
    this.#keep();
  }

  /** @param {number} helps the server's count after a Tip */
  countHelps(helps) {
    this.receive({ ...this.attempt, elapsed_ms: this.clock.ms, score: { ...this.attempt.score, helps } });
  }

  /** The table has no more use for it. It still sends what waits. */
  async close() {
    if (this.#gathering) this.#send();
    while (this.pending.length) await this.nextChange();
    this.#listening.abort();
    clearTimeout(this.#timer);
  }

  #comeOrGo() {
    if (document.hidden && this.clock.pauses) {
      this.#adopt(keptGame(this.attempt.id));
      this.#keep();
    }
    this.#changed();
    if (!document.hidden) this.catchUp();
    else if (this.#gathering) this.#send();
  }

  get #isAhead() {
    return Boolean(this.pending.length || this.attempt.unsent);
  }

  /** @param {number} ms */
  #catchUpIn(ms) {
    clearTimeout(this.#timer);
    if (!this.#listening.signal.aborted) this.#timer = setTimeout(() => this.catchUp(), ms);
  }

  async #send() {
    clearTimeout(this.#gathering);
    this.#gathering = 0;
    if (this.#sending) return;
    this.#sending = true;
    clearTimeout(this.#timer);
    while (this.#isAhead && !this.#gathering && (await this.#sendBatch()));
    this.#sending = false;
  }

  /** @returns {Promise<boolean>} whether to go on at once */
  async #sendBatch() {
    const known = this.attempt;
    const at = known.log.length;
    const slow = setTimeout(() => this.#setOffline(true), SLOW_MS);
    const reply = await request("POST", ...this.#nextRequest()).catch(() => null);
    clearTimeout(slow);
    if (reply) this.#setSignedOut(reply.status === 401);
    const attempt = reply?.ok ? reply.body : reply?.body?.attempt;
    const refused = reply?.status === 422 || (reply?.status === 404 && this.#failures >= TRIES_BEFORE_GONE);
    if (!attempt && !refused) {
      const backOff = Math.min(FIRST_RETRY_MS * 2 ** this.#failures++, LAST_RETRY_MS) * (0.75 + Math.random() / 2);
      this.#timer = setTimeout(() => this.#send(), 1000 * Number(reply?.headers.get("Retry-After")) || backOff);
      if (!reply || this.#failures > 1) this.#setOffline(true);
      return false;
    }
    [this.#failures, this.offline] = [0, false];
    if (at !== this.attempt.log.length) {
      if (attempt) this.receive(attempt);
    } else if (attempt) {
      // Even a reply that is behind counts here: a site that was restored from a backup is sent what it lacks.
      if (known === this.attempt && this.#isBehind(attempt)) this.#confirm(attempt);
      this.receive(attempt);
    } else {
      this.pending = this.pending.slice(0, reply?.body?.error?.index ?? 0);
      this.followers = this.followers.filter((index) => index < at + this.pending.length);
      this.attempt = { ...known, unsent: false };
      this.#keep();
      if (reply?.status === 404) this.#object(gettext("You can no longer play this game here. If you signed out, sign in again."));
      else this.#object(reply?.body?.error?.message ?? gettext("The server did not accept that move."));
      if (!this.pending.length) this.catchUp();
    }
    this.#changed();
    return true;
  }

  /** @returns {[string, object]} */
  #nextRequest() {
    const { id, game, mode, number, log, deal, unsent } = this.attempt;
    const time = this.clock.pauses && { played_ms: Math.max(0, this.clock.ms) };
    if (unsent) return ["/attempts", { id, game, mode, number, ...time }];
    const untilReveal = deal ? Infinity : this.pending.findIndex(isReveal) + 1 || Infinity;
    return [`/attempts/${id}/moves`, { at: log.length, moves: this.pending.slice(0, Math.min(untilReveal, MOST_A_REQUEST)), ...time }];
  }

  /** @param {Attempt} attempt */
  #isBehind({ log, status, score, unsent }) {
    const known = this.attempt;
    return (unsent && !known.unsent) || log.length < known.log.length || score.helps < known.score.helps || (status === "playing" && known.status !== "playing");
  }

  /** What waits stays only if it goes on from the server's log. @param {Attempt} attempt */
  #confirm(attempt) {
    const mine = this.log;
    const parted = parting(mine, attempt.log);
    const goesOn = parted === Infinity;
    const rest = mine.slice(attempt.log.length);
    this.attempt = attempt;
    this.pending = goesOn && attempt.status === "playing" ? rest : [];
    this.followers = this.followers.filter((index) => index < parted);
    if (!goesOn) this.#object(gettext("The game has moved on in another window. This is how it stands."));
    else if (rest.length && !this.pending.length) this.#object(gettext("The game had closed before your last moves arrived."));
  }

  /** Takes over what this device has kept, where it leads further. @param {Kept | null} kept */
  #adopt(kept) {
    if (!kept) return;
    if (!this.#isBehind(kept.attempt)) this.#confirm(kept.attempt);
    const [mine, theirs] = [this.log, [...kept.attempt.log, ...kept.pending]];
    if (parting(mine, theirs) === Infinity && this.attempt.status === "playing") {
      if (theirs.length > mine.length) this.pending = theirs.slice(this.attempt.log.length);
      this.followers = [...new Set([...this.followers, ...kept.followers])];
    }
    this.swept = { ...this.swept, ...kept.swept };
    this.#changed();
  }

  #followOtherTab() {
    const kept = keptGame(this.attempt.id);
    if (!kept) return this.catchUp();
    this.#adopt(kept);
    // The other tab sends its own entries, unless it is closed first.
    if (this.pending.length || this.offline) this.#catchUpIn(SLOW_MS);
    else clearTimeout(this.#timer);
  }

  #keep() {
    const { attempt, pending, followers, swept } = this;
    if (attempt.status === "playing") keep({ attempt, pending, followers, swept, clock: { ms: this.clock.ms, at: Date.now() } });
    else drop(attempt.id);
  }

  #changed() {
    this.shown = project(this.attempt, this.pending, this.swept);
    this.clock.run(this.shown.status === "playing");
    this.dispatchEvent(new Event("change"));
  }

  /** @param {boolean} offline */
  #setOffline(offline) {
    if (offline === this.offline) return;
    this.offline = offline;
    this.#changed();
  }

  /** @param {boolean} signedOut */
  #setSignedOut(signedOut) {
    if (signedOut === this.signedOut) return;
    this.signedOut = signedOut;
    this.#changed();
  }

  /** After the change that it explains, and after a new session has got its listeners. @param {string} detail */
  #object(detail) {
    queueMicrotask(() => this.dispatchEvent(new CustomEvent("objection", { detail })));
  }
}
