// What a tap or a drop means, and the card that the player has picked. Pointer and keyboard both play through here.
import { gettext, interpolate } from "../../../site/i18n.js";
import { isFaceDown } from "../cards.js";
import { GAMES } from "../catalog.js";
import { shake } from "../drawing/motion.js";
import { label } from "../naming.js";
import { options } from "../options.js";
import { HAND, isFoundation, pileOf, STOCK, topOf } from "../position.js";
import { openReveal, targetsOf } from "../rules/mirror.js";
import { placesFor, runFrom, wayOfRun } from "../rules/runs.js";
import { whereIs } from "../words.js";
/** @import { Table } from "../table.js" */
/** @import { Position } from "../types.js" */

export class Picker {
  /** @type {string | null} */
  selected = null;
  /** What is being dragged, and where it may go. @type {{cards: string[], targets: string[]} | null} */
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

  /** @param {string} source @param {string[]} run @param {string} target */
  dropRun(source, run, target) {
    const position = this.table.readyPosition();
    if (!position) return;
    const fits = placesFor(position, source, run[0]).includes(target);
    const way = fits && wayOfRun(position, source, run, target);
    if (way) return this.table.actions.moveRun(way);
    const noRoom = interpolate(gettext("There is no room to move these %(count)s cards one by one."), { count: run.length });
    const misfit = isFoundation(target) ? gettext("Cards go up one at a time.") : GAMES[position.game].rules.whyNot(position, source, target, run[0]);
    this.#carryOut({ refuse: run[0], say: fits ? noRoom : misfit });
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
    const { view: { position }, notes } = this.table;
    if (!position) return;
    const words = runFrom(position, pile, card) ? gettext("Drag %(card)s to move it with the cards on it.") : gettext("%(card)s is covered. Only %(top)s can move here.");
    notes.say(interpolate(words, { card: label(card), top: label(topOf(position, pile) ?? card) }));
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
    this.#showTargets();
  }

  /** @param {{cards: string[], targets: string[]} | null} carried */
  carry(carried) {
    this.#carried = carried;
    this.#showTargets();
  }

  #showTargets() {
    const [{ view }, pile] = [this.table, this.selected];
    view.mark("target", this.#carried?.targets ?? (pile && view.position ? targetsOf(view.position, pile) : []));
    view.mark("lifted", this.#carried?.cards ?? []);
  }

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
    this.table.speaker.play("refusal");
    this.lightParents(refused.dataset.card);
  }
}

/**
 * @typedef {object} Choice nothing at all lets go of the selected card
 * @property {string} [move]
 * @property {string} [select] a pile
 * @property {string} [refuse] the card that cannot go, or its pile
 * @property {string} [say]
 */

/** Whether a card has been turned that the server has yet to show. @param {Position} position */
const isAwaited = (position) => (position.piles[HAND] ?? []).some(isFaceDown);
const notYet = () => ({ say: gettext("Wait for the turned card to show.") });

/**
 * @param {Position} position @param {string} pile @param {string | null} selected
 * @param {boolean} selectFirst whether a card that has one obvious place is still only selected
 * @returns {Choice}
 */
function onTap(position, pile, selected, selectFirst) {
  const { rules } = GAMES[position.game];
  if (pile === STOCK) return onStock(position);
  if (selected && selected !== pile) {
    const dropped = onDrop(position, selected, pile);
    const anotherIsMeant = !dropped.move && (topOf(position, HAND) || targetsOf(position, pile).length);
    if (!anotherIsMeant) return dropped;
  }
  if (pile !== HAND && targetsOf(position, HAND).length) return placeHeldCard(position, pile, selected);
  if (isFoundation(pile)) return { say: rules.nextOn(position, pile) };
  if (isAwaited(position) && !targetsOf(position, pile).length) return notYet();
  if (!topOf(position, pile)) return openReveal(position) === "turn" ? { say: gettext("Tap the stock to turn a card.") } : {};
  return onCard(position, pile, selected, selectFirst);
}

/** The top card of `pile` is meant, and no other. @param {Position} position @param {string} pile @param {string | null} selected @param {boolean} selectFirst @returns {Choice} */
function onCard(position, pile, selected, selectFirst) {
  const card = topOf(position, pile);
  if (!card || isFaceDown(card)) return {};
  const targets = targetsOf(position, pile);
  if (!targets.length) return { refuse: pile, say: GAMES[position.game].rules.whyNot(position, pile, null, card) };
  const best = bestOf(position, pile, targets);
  if (best.length === 1 && (!selectFirst || selected === pile)) return { move: `${pile}-${best[0]}` };
  if (selected === pile) return {};
  const question = best.length > 1 && isFoundation(best[0]) ? gettext("Which foundation takes %(card)s?") : gettext("Where should %(card)s go?");
  return { select: pile, say: interpolate(question, { card: label(card) }) };
}

/** Any foundation stands for the card's own. @param {Position} position @param {string} source @param {string} pile @returns {Choice} */
function onDrop(position, source, pile) {
  const { rules } = GAMES[position.game];
  const card = topOf(position, source);
  if (!card || pile === source || pile === STOCK) return {};
  const target = (isFoundation(pile) && rules.home?.(card)) || pile;
  if (targetsOf(position, source).includes(target)) return { move: `${source}-${target}` };
  return { refuse: source, say: rules.whyNot(position, source, target, card) };
}

/** @param {Position} position @returns {Choice} */
function onStock(position) {
  const move = openReveal(position);
  if (move) return { move };
  const held = topOf(position, HAND);
  if (isAwaited(position)) return notYet();
  if (held) return { refuse: HAND, say: interpolate(gettext("Place %(card)s before you turn the next card."), { card: label(held) }) };
  return { say: GAMES[position.game].rules.reveal === "turn" ? gettext("The stock is empty.") : gettext("You have no redeals left.") };
}

/** A card that could go up is not buried unasked. @param {Position} position @param {string} pile @param {string | null} selected @returns {Choice} */
function placeHeldCard(position, pile, selected) {
  if (selected || !targetsOf(position, pile).length) return onDrop(position, HAND, pile);
  const values = { card: label(topOf(position, pile) ?? ""), held: label(topOf(position, HAND) ?? "") };
  return { select: pile, say: interpolate(gettext("%(card)s can go up: tap its foundation. Or tap here again to put %(held)s on it."), values) };
}

/** Foundations before cards before gaps, of which one is as good as another. @param {Position} position @param {string} source @param {string[]} targets */
function bestOf(position, source, targets) {
  const foundations = targets.filter(isFoundation);
  if (foundations.length) return foundations;
  if (source === HAND) return targets;
  const filled = targets.filter((target) => topOf(position, target));
  return filled.length ? filled : targets.slice(0, 1);
}
