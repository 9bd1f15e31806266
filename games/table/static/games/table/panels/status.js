// Which deal this is, and how the game stands.
import { gettext, interpolate } from "../../../site/i18n.js";
import { find, write } from "../drawing/elements.js";
import { options } from "../options.js";
import { cardsUp, movesAmong } from "../position.js";
import { duration } from "../words.js";
/** @import { Session } from "../sync/session.js" */
/** @import { Attempt } from "../types.js" */

/** @param {Attempt} attempt */
function dealName({ mode, day, number, ranked }) {
  if (mode === "race") return gettext("Race");
  if (number) return interpolate(gettext("Practice, deal %(number)s"), { number });
  if (!day) return gettext("Your own deal");
  const locale = document.documentElement.lang.replace(/^en$/, "en-GB");
  const date = new Date(day).toLocaleDateString(locale, { day: "numeric", month: "short", timeZone: "UTC" });
  return ranked ? date : interpolate(gettext("%(date)s, unranked"), { date });
}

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
    this.#write("moves", movesAmong(shown.standing.map(({ entry }) => entry)));
    this.#write("par", attempt.par ?? "");
    this.#write("helps", shown.helps || "");
    this.#tick();
  }

  #tick() {
    clearTimeout(this.#timer);
    const played = this.#session?.clock.ms ?? 0;
    this.#write("time", options.hideClock ? "" : duration(played));
    if (this.#session?.shown.status === "playing") this.#timer = setTimeout(() => this.#tick(), 1000 - (played % 1000));
  }

  /** A figure with nothing to show is hidden by the stylesheet. @param {string} name @param {string | number} text */
  #write(name, text) {
    write(find(`[data-status=${name}]`, this.element), text);
  }
}
