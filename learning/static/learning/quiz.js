// One position, one move, and why it was right or wrong. Lessons and puzzles both ask this way.
import { loadGame } from "../games/table/catalog.js";
import { find } from "../games/table/drawing/elements.js";
import { options } from "../games/table/options.js";
import { isReveal, moved, STOCK } from "../games/table/position.js";
import { legalMoves } from "../games/table/rules/mirror.js";
import { describeMove, sentence } from "../games/table/words.js";
import { requestPatiently } from "../site/api.js";
import { gettext, ngettext } from "../site/i18n.js";
import { Coach, faultOf } from "./coach.js";
import { LocalTable } from "./local-table.js";
/** @import { Position } from "../games/table/types.js" */

/**
 * @typedef {{position: Position, text: string, answerAt: string}} Question
 * @typedef {{moves: string[], turned: string[], outcome: string, buried: string[]}} Line
 * @typedef {{right: boolean, best: string[], reason: string, line: Line, rating?: number, change?: number}} Answer
 */

const MOST_TRIES = 10;

/** @param {string} method @param {string} path @param {object} [body] */
export const call = (method, path, body) => requestPatiently((tries) => tries < MOST_TRIES, method, path, body);

/** Dispatches "answered" with the `Answer` as its detail. */
export class Quiz extends EventTarget {
  /** @type {Question | null} */
  #question = null;
  /** @type {Answer | null} */
  #answer = null;
  #isWaiting = false;

  /** @param {() => Promise<Question | string>} fetchQuestion it gives what went wrong if there is none */
  static async open(fetchQuestion) {
    const { game = "" } = find(".coach").dataset;
    await loadGame(game);
    return new Quiz(game, fetchQuestion);
  }

  /** @param {string} game @param {() => Promise<Question | string>} fetchQuestion */
  constructor(game, fetchQuestion) {
    super();
    this.fetchQuestion = fetchQuestion;
    this.table = new LocalTable(game);
    this.coach = new Coach(this.table, {
      again: () => (this.#question ? this.#ask() : this.next()),
      next: () => this.next(),
      answer: () => this.#showAnswer(),
      line: () => this.#playOut(),
    });
    // There is no undo here, so a tap that only meant to look must not be the answer.
    options.selectFirst = true;
    document.querySelector("[name=selectFirst]")?.closest("label")?.remove();
  }

  /** @returns {Promise<void>} */
  async next() {
    if (this.#isWaiting) return;
    const question = await this.#waitFor(this.fetchQuestion());
    this.#question = typeof question === "string" ? null : question;
    if (typeof question === "string") return this.coach.say({ text: question, offers: ["again"] });
    this.table.show(question.position, true);
    this.#ask();
  }

  #ask() {
    if (!this.#question || this.#isWaiting) return;
    const { position, text } = this.#question;
    this.table.show(position);
    this.table.view.mark("lit", legalMoves(position).map((move) => (isReveal(move) ? STOCK : move.split("-")[0])));
    this.table.onMove = (move) => this.#try(move);
    this.coach.say({ text });
  }

  /** @param {string} move */
  async #try(move) {
    if (!this.#question) return;
    const { position } = this.#question;
    this.table.play(move, isReveal(move) ? position : moved(position, move));
    const answer = await this.#judged(move);
    if (!answer) return;
    this.dispatchEvent(new CustomEvent("answered", { detail: answer }));
    const text = sentence(answer.reason);
    if (answer.right) return this.coach.say({ title: gettext("Right!"), text, offers: ["next", "line"], mood: "right" });
    this.coach.say({ title: gettext("Not that one"), text, offers: ["again", "answer", "next"], mood: "wrong" });
    this.#playOut();
  }

  async #showAnswer() {
    const [question, move] = [this.#question, this.#answer?.best[0]];
    if (!question || !move || this.#isWaiting) return;
    this.table.show(question.position);
    const answer = await this.#judged(move);
    if (!answer) return;
    this.table.view.light(move);
    const text = `${sentence(describeMove(question.position, move))} ${sentence(answer.reason)}`;
    this.coach.say({ title: gettext("The answer"), text, offers: ["next", "line"], mood: "shown" });
  }

  #playOut() {
    if (!this.#question || !this.#answer || this.#isWaiting) return;
    const { line } = this.#answer;
    this.coach.stress("");
    this.table.playOut(this.#question.position, line, () => {
      this.table.view.mark("out-of-reach", line.buried);
      const marks = line.buried.length ? ngettext("The marked card is needed next.", "The marked cards are needed next.", line.buried.length) : "";
      this.coach.stress(`${sentence(line.outcome)} ${marks}`.trim());
    });
  }

  /** If no answer comes, the question is put again. @param {string} move @returns {Promise<Answer | null>} */
  async #judged(move) {
    const reply = await this.#waitFor(call("POST", this.#question?.answerAt ?? "", { move }));
    if (reply?.ok) return (this.#answer = reply.body);
    if (reply?.status === 404) await this.next();
    else this.#ask();
    this.table.notes.say(faultOf(reply));
    return null;
  }

  /** @template T @param {Promise<T>} reply */
  async #waitFor(reply) {
    this.table.onMove = null;
    this.#isWaiting = true;
    this.coach.element.setAttribute("aria-busy", "true");
    return reply.finally(() => {
      this.#isWaiting = false;
      this.coach.element.removeAttribute("aria-busy");
    });
  }
}
