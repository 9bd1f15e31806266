// The real table with no attempt on it. The page is told of each move, and decides what is shown.
import { Actions } from "../games/table/actions.js";
import { HAND, isReveal, moved } from "../games/table/position.js";
import { Table } from "../games/table/table.js";
import { describeMove, sentence } from "../games/table/words.js";
import { gettext } from "../site/i18n.js";
/** @import { Position } from "../games/table/types.js" */

const [QUICKEST_MS, SLOWEST_MS, WHOLE_LINE_MS] = [140, 650, 8000];
const TO_READ_MS = 1200;

class LocalActions extends Actions {
  /** @param {LocalTable} table */
  constructor(table) {
    super(table);
    this.local = table;
  }

  /** @param {string} move */
  async move(move) {
    await this.local.onMove?.(move);
  }

  moveRun() {
    this.table.notes.say(gettext("Here you move one card at a time."));
  }
}

export class LocalTable extends Table {
  /** Takes the player's move. Without it the table is only to look at. @type {((move: string) => unknown) | null} */
  onMove = null;
  #timer = 0;

  /** @param {string} game */
  constructor(game) {
    super(game);
    this.actions = new LocalActions(this);
    this.setPhase("playing");
  }

  get isPlaying() {
    return Boolean(this.onMove);
  }

  readyPosition() {
    if (!this.onMove) return null;
    this.view.finishAnimations();
    return this.view.position;
  }

  /** It stops a line that is being played out. @param {Position} position @param {boolean} [isNew] */
  show(position, isNew = false) {
    clearTimeout(this.#timer);
    this.picker.select(null);
    this.picker.lightParents(null);
    this.view.light(null);
    this.view.mark("out-of-reach", []);
    this.notes.clear();
    if (isNew) this.view.clear();
    this.view.draw(position);
  }

  /** @param {string} move @param {Position} after */
  play(move, after) {
    if (this.view.position) this.notes.announce(sentence(describeMove(this.view.position, move)));
    this.show(after);
    this.speaker.play("card");
  }

  /** Its first move shows at once. @param {Position} position @param {{moves: string[], turned: string[]}} line @param {() => void} atEnd */
  playOut(position, { moves, turned }, atEnd) {
    const [waiting, cards] = [[...moves], [...turned]];
    const pause = Math.max(QUICKEST_MS, Math.min(SLOWEST_MS, WHOLE_LINE_MS / moves.length));
    /** @param {Position} before @param {number} ms */
    const step = (before, ms) => {
      const move = waiting.shift();
      if (!move) return atEnd();
      const after = isReveal(move)
        ? { ...before, stock: before.stock - 1, piles: { ...before.piles, [HAND]: cards.splice(0, 1) } }
        : moved(before, move);
      this.show(after);
      this.#timer = setTimeout(() => step(after, pause), ms);
    };
    step(position, TO_READ_MS);
  }
}
