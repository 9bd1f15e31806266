// Which deal this is, and how the game stands.
import { gettext, interpolate } from "../../../site/i18n.js";
import { find, write } from "../drawing/elements.js";
import { options } from "../options.js";
import { cardsUp, isReveal } from "../position.js";
import { duration } from "../words.js";
/** @import { Session } from "../sync/session.js" */
/** @import { Attempt } from "../types.js" */

/** @param {Attempt} attempt */
export function dealName({ mode, day, number, ranked }) {
  if (mode === "race") return gettext("Race");
  if (number) return interpolate(gettext("Deal %(number)s"), { number });
  if (!day) return gettext("Your own deal");
  const locale = document.documentElement.lang.replace(/^en$/, "en-GB");
  const date = new Date(day).toLocaleDateString(locale, { day: "numeric", month: "short", timeZone: "UTC" });
  return interpolate(ranked ? gettext("Daily, %(date)s") : gettext("%(date)s, unranked"), { date });
}

/** @param {Session} session */
export const timePlayed = ({ attempt, startedAt }) => (attempt.status === "playing" ? Date.now() - startedAt : attempt.score.time_ms);

/** @param {Session} session */
export const movesMade = ({ shown }) => shown.standing.filter(({ entry }) => !isReveal(entry)).length;

export class Status {
  /** @type {Session | null} */
  #session = null;
  #timer = 0;

  constructor() {
    this.element = find(".status");
    document.addEventListener("options", () => this.#tick());
    this.#tick();
  }

  /** @param {Session} session */
  show(session) {
    const { attempt, shown } = session;
    if (session !== this.#session) this.#write("deal", dealName(attempt));
    this.#session = session;
    this.#write("up", cardsUp(shown.position));
    this.#write("moves", movesMade(session));
    this.#write("par", attempt.par ?? "");
    this.#write("helps", shown.helps || "");
    this.#tick();
  }

  #tick() {
    clearTimeout(this.#timer);
    const played = this.#session ? timePlayed(this.#session) : 0;
    this.#write("time", options.hideClock ? "" : duration(played));
    if (this.#session?.shown.status === "playing") this.#timer = setTimeout(() => this.#tick(), 1000 - (played % 1000));
  }

  /** A figure with nothing to show is hidden by the stylesheet. @param {string} name @param {string | number} text */
  #write(name, text) {
    write(find(`[data-status=${name}]`, this.element), text);
  }
}
