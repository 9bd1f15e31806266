// The panel at the end of a game: the score, the place on the board, and what to do next.
import { request } from "../../../site/api.js";
import { gettext, interpolate, ngettext } from "../../../site/i18n.js";
import { find, write } from "../drawing/elements.js";
import { cardsUp } from "../position.js";
import { duration } from "../words.js";
import { gainsOf, placeOf, sumOf } from "./result.js";
import { dealName, movesMade, timePlayed } from "./status.js";
/** @import { Session } from "../sync/session.js" */
/** @import { Attempt } from "../types.js" */

/** The page's addresses for these hold a stand-in for the attempt and for the day. */
const ANY_ATTEMPT = "00000000-0000-0000-0000-000000000000";
const ANY_DAY = "2000-01-01";
const ASK_AGAIN_MS = 5000;

export class Ending {
  /** The attempt whose place has been asked for. */
  #placed = "";

  /** @param {number} helpCost */
  constructor(helpCost) {
    this.helpCost = helpCost;
    this.element = find(".ending");
  }

  /** The score is the server's, so it shows when the server has the whole game. @param {Session} session */
  show(session) {
    const { attempt, shown, offline } = session;
    const isStored = attempt.status !== "playing";
    const count = cardsUp(shown.position);
    const ended = interpolate(ngettext("Finished with %(count)s card", "Finished with %(count)s cards", count), { count });
    this.#write("deal", dealName(attempt));
    this.#write("verdict", shown.status === "won" ? gettext("It came out!") : ended);
    this.#write("score", isStored ? attempt.score[attempt.ranked ? "net" : "cards_up"] : "–");
    this.#write("sum", isStored && attempt.ranked ? sumOf(attempt, this.helpCost) : "");
    this.#write("moves", movesMade(session));
    this.#write("par", attempt.par ?? "");
    this.#write("helps", shown.helps || "");
    this.#write("time", duration(timePlayed(session)));
    for (const part of this.element.querySelectorAll("[data-when]")) {
      const when = part.getAttribute("data-when");
      part.toggleAttribute("hidden", !isStored || (when === "ranked" && !attempt.ranked) || (when === "unranked" && attempt.ranked));
    }
    for (const link of this.element.querySelectorAll("[data-href]")) {
      link.setAttribute("href", link.getAttribute("data-href")?.replace(ANY_ATTEMPT, attempt.id).replace(ANY_DAY, attempt.day ?? ANY_DAY) ?? "");
    }
    if (!isStored) this.#write("place", offline ? gettext("No connection. Your game is kept, and is sent when it is back.") : gettext("Sending your game…"));
    else if (this.#placed !== attempt.id) this.#showPlace(attempt);
  }

  /** @param {Attempt} attempt */
  async #showPlace(attempt) {
    const { id, game, day, ranked } = attempt;
    this.#placed = id;
    for (const part of ["place", "gains"]) this.#write(part, "");
    this.#showCase(null);
    if (!ranked) return;
    const reply = await request("GET", `/leaderboards/${game}/${day}?limit=1`).catch(() => null);
    const me = reply?.body?.me;
    if (!reply || reply.status >= 429) setTimeout(() => this.#placed === id && this.#showPlace(attempt), ASK_AGAIN_MS);
    if (!me || this.#placed !== id) return;
    this.#showCase(me.set_aside);
    if (me.set_aside || me.hidden) return;
    this.#write("place", placeOf(me, reply.body));
    this.#write("gains", gainsOf(me, reply.body));
  }

  /** @param {string | null} reason why the win is set aside */
  #showCase(reason) {
    for (const part of this.element.querySelectorAll("[data-case]")) part.toggleAttribute("hidden", part.getAttribute("data-case") !== reason);
  }

  /** @param {string} name @param {string | number} text */
  #write(name, text) {
    write(find(`[data-end=${name}]`, this.element), text);
  }
}
