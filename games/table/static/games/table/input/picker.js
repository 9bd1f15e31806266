// The card that the player has picked, and the marks that go with it. Pointer and keyboard both play through here.
import { gettext, interpolate } from "../../../site/i18n.js";
import { afterPaint } from "../after-paint.js";
import { isFaceDown } from "../cards.js";
import { shake } from "../drawing/motion.js";
import { label } from "../naming.js";
import { options } from "../options.js";
import { isFoundation, pileOf, topOf } from "../position.js";
import { targetsOf } from "../rules/mirror.js";
import { whereIs } from "../words.js";
import { onCard, onDrop, onTap } from "./choosing.js";
/** @import { Table } from "../table.js" */
/** @import { Choice } from "./choosing.js" */

export class Picker {
  /** @type {string | null} */
  selected = null;
  /** The pile whose card is being dragged. @type {string | null} */
  #carried = null;

  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    table.view.addEventListener("laid-out", () => this.select(this.selected));
  }

  /** @param {string} pile @param {boolean} [selectFirst] */
  tap(pile, selectFirst = options.selectFirst) {
    const position = this.table.readyPosition();
    if (position) this.#carryOut(onTap(position, pile, this.selected, selectFirst));
  }

  /** @param {string} source @param {string} target */
  drop(source, target) {
    const position = this.table.readyPosition();
    if (position) this.#carryOut(onDrop(position, source, target));
  }

  /** A card by its name, wherever it lies. @param {string} card */
  play(card) {
    const position = this.table.readyPosition();
    if (!position) return;
    const pile = pileOf(position, card);
    if (!pile || topOf(position, pile) !== card) this.find(card);
    else if (isFoundation(pile) || (this.selected && onDrop(position, this.selected, pile).move)) this.tap(pile);
    else this.#carryOut(onCard(position, pile, this.selected, options.selectFirst));
  }

  /** @param {string} card */
  find(card) {
    const { view, notes } = this.table;
    if (!view.position) return;
    notes.say(whereIs(view.position, card));
    view.mark("needed", [card]);
    view.scrollTo(card);
  }

  /** @param {string} pile @param {string} card one that lies under others */
  explainCovered(pile, card) {
    const top = label(this.table.view.position?.piles[pile].at(-1) ?? card);
    this.table.notes.say(interpolate(gettext("%(card)s is covered. Only %(top)s can move here."), { card: label(card), top }));
    this.lightParents(card);
  }

  /** @param {string | null | undefined} card */
  lightParents(card) {
    const { view } = this.table;
    const parents = card && !isFaceDown(card) ? view.game.rules.parents(card) : [];
    view.mark("needed", parents.filter((parent) => view.position && !isFoundation(pileOf(view.position, parent) ?? "f")));
  }

  /** @param {string | null} pile */
  select(pile) {
    const { view } = this.table;
    view.piles.get(this.selected ?? "")?.handle.removeAttribute("aria-pressed");
    view.piles.get(pile ?? "")?.handle.setAttribute("aria-pressed", "true");
    this.selected = pile;
    view.mark("selected", pile ? [pile] : []);
    afterPaint(this.#showTargets);
  }

  /** @param {string | null} pile */
  carry(pile) {
    this.#carried = pile;
    afterPaint(this.#showTargets);
  }

  #showTargets = () => {
    const [{ view }, pile] = [this.table, this.#carried ?? this.selected];
    view.mark("target", pile && view.position ? targetsOf(view.position, pile) : []);
    view.mark("lifted", this.#carried ? [this.#carried] : []);
    if (pile) view.prepare(pile);
  };

  /** @param {Choice} choice */
  #carryOut({ move, select, refuse, say }) {
    const { view, notes, actions } = this.table;
    if (this.selected) notes.clear();
    if (move) actions.move(move);
    this.select(select ?? null);
    if (say) notes.say(say, { lasting: Boolean(select) });
    const refused = refuse && view.elementOf(refuse);
    if (!refused) return;
    shake(refused);
    this.lightParents(refused.dataset.card);
  }
}
