// The table in play: it joins the view, the input, the queue and the panels around them.
import { gettext, interpolate } from "../../site/i18n.js";
import { Actions } from "./actions.js";
import { faceDown, isFaceDown } from "./cards.js";
import { find, write } from "./drawing/elements.js";
import { mayMove } from "./drawing/motion.js";
import { Focus, listenToKeyboard } from "./input/keyboard.js";
import { Picker } from "./input/picker.js";
import { listenToPointer } from "./input/pointer.js";
import { ignoreStrayTaps } from "./input/taps.js";
import { label } from "./naming.js";
import { closeDialogs, dialogNamed, wireDialogs } from "./panels/dialogs.js";
import { Notes } from "./panels/notes.js";
import { Offers } from "./panels/offers.js";
import { Reason } from "./panels/reason.js";
import { Speaker } from "./panels/speaker.js";
import { Status } from "./panels/status.js";
import { HAND, moved, STOCK, topOf } from "./position.js";
import { Session } from "./sync/session.js";
import { TableView } from "./view.js";
import { describeMove, describeUndo, sentence } from "./words.js";
/** @import { Shown } from "./sync/projection.js" */
/** @import { Attempt, Position } from "./types.js" */

const STEP_MS = 110;
const LONGEST_RUN_MS = 2000;

/** @param {Position} position */
const keyOf = ({ piles, stock, redeals }) => `${stock} ${redeals} ${Object.keys(piles).sort().map((pile) => piles[pile]).join("/")}`;

/** Dispatches "change" when its session changes, "over" once the end of a game has been shown, and then "won" if it was won here. */
export class Table extends EventTarget {
  /** @type {Session | null} */
  session = null;
  /** @type {Shown | null} */
  #shown = null;
  /** Positions still to be drawn, where one gesture made several moves. @type {Position[]} */
  #steps = [];
  #timer = 0;
  #listening = new AbortController();

  /** @param {string} game */
  constructor(game) {
    super();
    this.stage = find(".stage");
    this.view = new TableView(find(".felt"), game, true);
    this.focus = new Focus(this.view);
    this.notes = new Notes(() => this.focus.enter());
    this.reason = new Reason(this.view, () => this.focus.enter());
    this.speaker = new Speaker();
    this.actions = new Actions(this);
    this.picker = new Picker(this);
    this.offers = new Offers(this);
    this.status = new Status();
    listenToPointer(this);
    ignoreStrayTaps();
    listenToKeyboard(this);
    wireDialogs(this);
    this.#wireButtons();
  }

  get isPlaying() {
    return this.session?.shown.status === "playing";
  }

  /** Null while there is nothing to play on. It first cuts short any animation, so that input meets the true table. */
  playingSession() {
    if (!this.session || !this.isPlaying) return null;
    this.view.finishAnimations();
    if (this.#steps.length) this.#drawSteps(this.#steps.slice(-1));
    return this.session;
  }

  /** The position that a card may be moved on. */
  readyPosition() {
    const position = this.playingSession()?.shown.position;
    return position && !position.piles[STOCK] ? position : null;
  }

  /** The deal face down, behind the panel that starts it. @param {string} game */
  showBacks(game) {
    const { piles, game: { dealt } } = this.view;
    const backs = (/** @type {string} */ pile) => Array.from({ length: dealt[pile[0]] ?? 0 }, (_, index) => faceDown(`${pile}.${index}`));
    const names = [...piles.keys()].filter((pile) => pile !== STOCK);
    this.setPhase("start");
    this.view.draw({ game, stock: 1, redeals: 0, piles: Object.fromEntries(names.map((pile) => [pile, backs(pile)])) });
  }

  /** @param {Attempt} attempt @param {boolean} [isNew] whether its cards are dealt before the player's eyes */
  open(attempt, isNew = false) {
    this.session?.close();
    this.#listening.abort();
    const { signal } = (this.#listening = new AbortController());
    const session = (this.session = new Session(attempt));
    session.addEventListener("change", () => this.#update(session), { signal });
    session.addEventListener("objection", (event) => this.notes.say(sentence(/** @type {CustomEvent<string>} */ (event).detail)), { signal });
    this.#shown = null;
    this.#steps = [];
    clearTimeout(this.#timer);
    this.setPhase("playing");
    this.view.clear();
    this.view.draw(session.shown.position, isNew);
    this.#update(session);
    if (isNew && !session.log.length) this.actions.playUpIfChosen(session);
    if (isNew) this.focus.enter();
  }

  /** @param {"start" | "playing" | "over"} phase */
  setPhase(phase) {
    this.stage.dataset.phase = phase;
    this.view.frame.inert = phase !== "playing";
  }

  /** @param {Session} session */
  #update(session) {
    const [before, { shown }] = [this.#shown, session];
    const hasMoved = !before || keyOf(before.position) !== keyOf(shown.position);
    this.#shown = shown;
    if (hasMoved && before) this.#showChange(before, shown);
    else if (shown.status !== "playing" && before?.status !== shown.status) this.#end(false);
    if (hasMoved || shown.status !== "playing") {
      this.picker.select(null);
      this.picker.lightParents(null);
      this.view.light(null);
      this.view.showPlan();
      this.notes.clear();
      this.reason.close();
    }
    if (shown.status === "playing" && before && before.status !== "playing") this.setPhase("playing");
    this.stage.toggleAttribute("data-unsent", session.pending.length > 0);
    find("[data-do=redo]").setAttribute("aria-disabled", String(!shown.undone.length));
    this.status.show(session);
    this.offers.update(session, hasMoved);
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Shown} before @param {Shown} now */
  #showChange(before, now) {
    const kept = before.standing.filter(({ index }, at) => now.standing[at]?.index === index).length;
    const [undone, made] = [before.standing.length - kept, now.standing.slice(kept).map(({ entry }) => entry)];
    const steps = [before.position];
    const areCardMoves = !undone && !before.waiting && made.length > 0 && made.every((entry) => entry.includes("-"));
    if (areCardMoves) for (const move of made.slice(0, -1)) steps.push(moved(steps[steps.length - 1], move));
    const held = topOf(now.position, HAND);
    if (undone) this.notes.announce(describeUndo(now.position, before.standing.slice(kept).map(({ entry }) => entry)));
    else if (areCardMoves) this.notes.announce(made.map((move, index) => sentence(describeMove(steps[index], move))).join(" "));
    else if (held && !now.waiting) this.notes.announce(interpolate(gettext("Turned: %(card)s."), { card: label(held) }));
    else if (before.position.piles[STOCK]) this.notes.announce(gettext("The cards are dealt again."));
    this.#drawSteps(areCardMoves && mayMove() ? [...steps.slice(1), now.position] : [now.position]);
  }

  /** @param {Position[]} steps */
  #drawSteps([first, ...rest], pause = Math.min(STEP_MS, LONGEST_RUN_MS / rest.length)) {
    clearTimeout(this.#timer);
    this.#steps = rest;
    this.view.draw(first);
    if (!isFaceDown(topOf(first, HAND) ?? "") && !first.piles[STOCK]) this.speaker.play("card");
    if (rest.length) this.#timer = setTimeout(() => this.#drawSteps(rest, pause), pause);
    else if (!this.isPlaying) this.#end(this.session?.shown.status === "won");
  }

  /** A press skips the celebration. @param {boolean} celebrate */
  async #end(celebrate) {
    const { session } = this;
    const skip = () => this.view.finishAnimations();
    for (const type of ["pointerdown", "keydown"]) addEventListener(type, skip, { once: true, capture: true });
    if (celebrate) this.speaker.play("win");
    await (celebrate && this.view.celebrate()); // always awaited, so that "change" comes before "over"
    if (session !== this.session || this.isPlaying) return;
    closeDialogs();
    this.setPhase("over");
    this.dispatchEvent(new Event("over"));
    if (celebrate) this.dispatchEvent(new Event("won"));
  }

  #wireButtons() {
    const finish = find("[data-do=finish]");
    find("[data-do=undo]").addEventListener("click", () => this.actions.undo());
    find("[data-do=redo]").addEventListener("click", () => this.actions.redo());
    document.querySelector("[data-do=tip]")?.addEventListener("click", () => this.actions.tip());
    finish.addEventListener("click", () => {
      dialogNamed("game").close();
      this.actions.resign(true);
    });
    dialogNamed("game").addEventListener("opening", () => {
      write(finish, this.actions.finishLabel());
      for (const part of dialogNamed("game").querySelectorAll("[data-only-in-play]")) part.toggleAttribute("hidden", !this.isPlaying);
    });
  }
}
