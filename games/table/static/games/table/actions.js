// What a player can do, with the question that comes first where it costs something.
import { requestPatiently } from "../../site/api.js";
import { gettext, interpolate, ngettext } from "../../site/i18n.js";
import { label } from "./naming.js";
import { options } from "./options.js";
import { ask } from "./panels/dialogs.js";
import { cardsUp, isFoundation, isReveal, moved, movesAmong, pileOf, STOCK, topOf } from "./position.js";
import { cardMoves, legalMoves, moveUp, playingUp } from "./rules/mirror.js";
import { describeMove, describePlan, sentence } from "./words.js";
/** @import { Session } from "./sync/session.js" */
/** @import { Table } from "./table.js" */
/** @import { Position } from "./types.js" */

const MOST_TIP_TRIES = 100;
const UNNOTICED_MS = 500;

/** @param {Session} session */
function lastGesture({ followers, shown: { standing } }) {
  return standing.slice(Math.max(0, standing.findLastIndex(({ index }) => !followers.includes(index))));
}

export class Actions {
  /** The game and the place in it whose Tip is on its way. */
  #awaitedTip = "";

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.helpCost = Number(table.stage.dataset.helpCost);
  }

  /** @param {string} move a legal one */
  async move(move) {
    const session = this.table.playingSession();
    if (!session) return;
    const { position } = session.shown;
    if (!isReveal(move)) return session.push([move, ...this.#playedUp(moved(position, move))]);
    const left = move === "redeal" && (moveUp(position) ?? cardMoves(position)[0]);
    if (left) {
      const [source, target] = left.split("-");
      const words = isFoundation(target) ? gettext("%(card)s can still go up.") : gettext("%(card)s can still move.");
      const detail = interpolate(words, { card: label(topOf(position, source) ?? "") });
      if (!(await this.#confirmed(session, gettext("Redeal now?"), detail, gettext("Redeal")))) return;
    }
    await this.#reveal(session, move);
  }

  /** @param {string[]} moves those that take a run across, card by card */
  moveRun(moves) {
    this.table.playingSession()?.push(moves);
  }

  /** Plays the gesture that was last undone. */
  async redo() {
    const session = this.table.playingSession();
    if (!session || session.shown.waiting) return;
    const [next, ...later] = [...session.shown.undone].reverse();
    if (!next) return this.table.notes.say(gettext("There is no move to redo."));
    if (isReveal(next.entry)) return this.#reveal(session, next.entry);
    const end = later.findIndex(({ index }) => !session.followers.includes(index));
    session.push([next, ...(end < 0 ? later : later.slice(0, end))].map(({ entry }) => entry));
  }

  /** Undoes every move, which is free where no card is hidden. */
  async takeAllBack() {
    const session = this.table.playingSession();
    if (!session?.shown.standing.length) return;
    const detail = gettext("All your moves are taken back. It costs nothing, but the clock runs on.");
    if (await this.#confirmed(session, gettext("Start over?"), detail, gettext("Restart"))) session.push(session.shown.standing.map(() => "undo"));
  }

  /** @param {Session} session */
  playUpIfChosen(session) {
    const moves = this.#playedUp(session.shown.position);
    if (moves.length) session.push(moves, session.log.length > 0);
  }

  playAllUp() {
    const session = this.table.playingSession();
    session?.push(playingUp(session.shown.position).moves);
  }

  /** @param {number} [count] otherwise the moves of the last gesture */
  async undo(count) {
    const session = this.table.playingSession();
    if (!session) return;
    const { attempt, shown: { standing } } = session;
    if (!standing.length) return this.table.notes.say(gettext("There is no move to undo."));
    const undone = count ? standing.slice(-count) : lastGesture(session);
    const helps = undone.filter(({ entry }) => isReveal(entry)).length;
    if (helps && !attempt.helps_allowed) return this.table.notes.say(gettext("In a race, a turn or a redeal cannot be undone."));
    if (attempt.ranked && helps) {
      const detail = ngettext(
        "You have seen hidden cards, so this undo takes %(cost)s off your score.",
        "You have seen hidden cards %(count)s times since then, and each takes %(cost)s off your score.",
        helps,
      );
      if (!(await this.#confirmed(session, gettext("Undo at a cost?"), interpolate(detail, { count: helps, cost: this.helpCost }), gettext("Undo")))) return;
    }
    session.push(undone.map(() => "undo"));
  }

  /** A key that is held down takes back only what costs nothing. */
  undoIsFree() {
    const { session } = this.table;
    return !session?.attempt.ranked || !lastGesture(session).some(({ entry }) => isReveal(entry));
  }

  async tip() {
    const session = this.table.playingSession();
    if (!session) return;
    const place = `${session.attempt.id} ${session.log.length}`;
    if (place === this.#awaitedTip) return;
    if (!session.attempt.helps_allowed) return this.table.notes.say(gettext("There is no Tip in a race."));
    if (session.attempt.ranked && !session.shown.helps && legalMoves(session.shown.position).length !== 1) {
      const detail = gettext("In today’s deal, each Tip takes %(cost)s off your score. A win still counts for your streak.");
      if (!(await this.#confirmed(session, gettext("Use a Tip?"), interpolate(detail, { cost: this.helpCost }), gettext("Show the Tip")))) return;
    }
    this.#awaitedTip = place;
    await this.#fetchTip(session).finally(() => place === this.#awaitedTip && (this.#awaitedTip = ""));
  }

  finishLabel() {
    const count = this.table.session ? cardsUp(this.table.session.shown.position) : 0;
    return interpolate(ngettext("Give up (%(count)s card up)", "Give up (%(count)s cards up)", count), { count });
  }

  /** @param {boolean} isEarly whether there is still something to try */
  async resign(isEarly) {
    const session = this.table.playingSession();
    if (!session) return;
    if (isEarly && (session.attempt.ranked || session.attempt.mode === "race")) {
      const detail = gettext("The game ends here and counts as it stands. You cannot take that back.");
      if (!(await this.#confirmed(session, gettext("Give up?"), detail, gettext("Give up")))) return;
    }
    session.push(["resign"]);
  }

  /** @param {Session} session */
  async #fetchTip(session) {
    const { notes, view } = this.table;
    const at = session.log.length;
    const isAsked = () => session === this.table.session && session.log.length === at;
    const reachable = await session.settled();
    if (!isAsked()) return;
    const waiting = setTimeout(() => isAsked() && notes.say(gettext("Tip is thinking…"), { lasting: true }), UNNOTICED_MS);
    const goOn = (/** @type {number} */ tries) => tries < MOST_TIP_TRIES && isAsked();
    const reply = reachable ? await requestPatiently(goOn, "POST", `/attempts/${session.attempt.id}/tip`, { at }) : null;
    clearTimeout(waiting);
    if (!reply?.ok && !isAsked()) return;
    if (reply?.body?.attempt) session.receive(reply.body.attempt);
    if (!reply?.ok) return notes.say(reply?.body?.error?.message ?? gettext("Tip needs a connection. Try again in a moment."));
    const { move, reason, helps, undo, plan, foundations } = reply.body;
    session.countHelps(helps);
    if (!isAsked()) return;
    view.light(move);
    view.showPlan(plan, foundations);
    if (move && !undo) {
      notes.clear();
      const { position } = session.shown;
      notes.announce([sentence(describeMove(position, move)), sentence(reason), describePlan(position, plan)].join(" ").trim());
      const planned = new Set(Object.keys(plan).flatMap((card) => pileOf(position, card) ?? []));
      return this.table.reason.show(sentence(reason), [...(isReveal(move) ? [] : move.split("-")), STOCK, ...foundations, ...planned]);
    }
    const count = undo ? movesAmong(session.shown.standing.slice(-undo).map(({ entry }) => entry)) : 0;
    const back = count ? interpolate(ngettext("Undo %(count)s move", "Undo %(count)s moves", count), { count }) : gettext("Undo");
    const offers = [...(undo ? [{ label: back, act: () => this.undo(undo), primary: true }] : []), { label: gettext("Close"), act: () => notes.clear() }];
    notes.say(sentence(reason), { lasting: true, offers });
  }

  /** @param {Session} session @param {string} entry a turn or a redeal */
  async #reveal(session, entry) {
    session.push([entry]);
    if (entry !== "redeal") return;
    const { length } = session.log;
    while (session.shown.waiting) await session.nextChange();
    if (session.log.length === length) this.playUpIfChosen(session);
  }

  /** @param {Position} position */
  #playedUp(position) {
    return options.playUp && this.table.view.game.rules.upIsSafe ? playingUp(position).moves : [];
  }

  /** A yes counts only if the game still stands as it did. @param {Session} session @param {Parameters<typeof ask>} question */
  async #confirmed(session, ...question) {
    const { length } = session.log;
    if (!(await ask(...question)) || session !== this.table.playingSession()) return false;
    const standsAsItDid = session.log.length === length;
    if (!standsAsItDid) this.table.notes.say(gettext("The game moved on meanwhile. Try again."));
    return standsAsItDid;
  }
}
