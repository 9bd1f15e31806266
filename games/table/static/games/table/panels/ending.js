// The panel at the end of a game. The server draws the result once it has the whole game; until then the table says what it knows.
import { timeout } from "../../../site/api.js";
import { gettext, interpolate } from "../../../site/i18n.js";
import { PACK_SIZE } from "../cards.js";
import { find, write } from "../drawing/elements.js";
import { cardsUp } from "../position.js";
/** @import { Session } from "../sync/session.js" */

const ASK_AGAIN_MS = 3000;

export class Ending {
  /** The attempt whose result is shown or on its way. */
  #asked = "";

  constructor() {
    this.element = find(".ending");
    this.meanwhile = find(".meanwhile", this.element);
    this.result = find(".result", this.element);
    this.#asked = this.result.dataset.attempt ?? "";
  }

  focus() {
    find("h2", this.result.hidden ? this.meanwhile : this.result).focus({ preventScroll: true });
  }

  /** @param {Session} session */
  show({ attempt, shown, offline }) {
    if (this.#asked === attempt.id) return;
    const lost = interpolate(gettext("%(cards)s of %(all)s"), { cards: cardsUp(shown.position), all: PACK_SIZE });
    write(find("h2", this.meanwhile), shown.status === "won" ? gettext("Solved!") : lost);
    this.#say(offline ? gettext("No connection. Your game is saved here, and will be sent later. The review needs a connection.") : gettext("Sending your game…"));
    [this.meanwhile.hidden, this.result.hidden] = [false, true];
    this.#asked = attempt.status === "playing" ? "" : attempt.id;
    if (this.#asked) this.#fetch(attempt.id);
  }

  /** @param {string} id */
  async #fetch(id) {
    if (this.#asked !== id) return;
    const reply = await fetch(`${this.element.dataset.address}?attempt=${id}`, { signal: timeout() }).catch(() => null);
    const html = reply?.ok && !reply.redirected && (await reply.text().catch(() => ""));
    if (this.#asked !== id) return;
    // Signed out: the page knows where to go.
    if (reply?.redirected || reply?.status === 404) return location.reload();
    if (!html) {
      this.#say(gettext("No connection. Your result will show when it is back."));
      setTimeout(() => this.#fetch(id), ASK_AGAIN_MS);
      return;
    }
    const hadFocus = this.meanwhile.contains(document.activeElement);
    this.result.innerHTML = html;
    [this.meanwhile.hidden, this.result.hidden] = [true, false];
    if (hadFocus) this.focus();
  }

  /** @param {string} text */
  #say(text) {
    write(find("[role=status]", this.meanwhile), text);
  }
}
