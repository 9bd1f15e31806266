// What the table says unasked: that it is offline, that no move is left, or that only playing up is.
import { gettext } from "../../../site/i18n.js";
import { isWon } from "../position.js";
import { cardMoves, openReveal, playingUp } from "../rules/mirror.js";
/** @import { Session } from "../sync/session.js" */
/** @import { Table } from "../table.js" */
/** @import { Note, Offer } from "./notes.js" */

const SLICE_MS = 4;
const SEARCH_AFTER_MS = 700; // a player who sees the next move never pays for the search

export class Offers {
  #isDeadEnd = false;
  #timer = 0;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
  }

  /** @param {Session} session @param {boolean} hasMoved */
  update(session, hasMoved) {
    if (hasMoved) {
      this.#isDeadEnd = false;
      clearTimeout(this.#timer);
      const search = this.table.view.game.rules.searchDeadEnd?.(session.shown.position);
      if (search) this.#timer = setTimeout(() => this.#searchOn(search, session), SEARCH_AFTER_MS);
    }
    this.table.notes.stand(session.shown.status === "playing" ? this.#noteFor(session) : null);
  }

  /** @param {Generator<undefined, boolean>} search @param {Session} session */
  #searchOn(search, session) {
    for (const until = performance.now() + SLICE_MS; performance.now() < until; ) {
      const { done, value } = search.next();
      if (!done) continue;
      this.#isDeadEnd = value;
      return this.update(session, false);
    }
    this.#timer = setTimeout(() => this.#searchOn(search, session));
  }

  /** @param {Session} session @returns {Note | null} */
  #noteFor({ shown: { position, waiting, standing }, attempt, offline, signedOut }) {
    const { actions, view } = this.table;
    if (signedOut) return { text: gettext("You have been signed out."), offers: [{ label: gettext("Sign in"), act: () => location.reload(), primary: true }] };
    if (waiting) return offline ? { text: gettext("No connection. The cards come as soon as it is back."), offers: [] } : null;
    const noMove = !cardMoves(position).length;
    if ((noMove && openReveal(position) !== "turn") || this.#isDeadEnd) {
      const canRedeal = openReveal(position) === "redeal";
      /** @type {Offer[]} */
      const offers = [
        ...(standing.length ? [{ label: gettext("Undo"), act: () => actions.undo() }] : []),
        ...(canRedeal ? [{ label: gettext("Redeal"), act: () => actions.move("redeal"), primary: true }] : []),
        { label: actions.finishLabel(), act: () => actions.resign(canRedeal) },
      ];
      return { text: noMove ? gettext("No moves left.") : gettext("No move leads anywhere."), offers };
    }
    // Where a card has several foundations, the choice is always the player's.
    if (view.game.rules.home && isWon(playingUp(position).position)) {
      const offers = [{ label: gettext("Play them all up"), act: () => actions.playAllUp(), primary: true }];
      return { text: gettext("The rest is easy."), offers };
    }
    // Practice needs no connection.
    return offline && !attempt.deal ? { text: gettext("No connection. Play on: your moves are kept, and sent when it is back."), offers: [] } : null;
  }
}
