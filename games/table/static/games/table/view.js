// Draws positions. It knows where everything lies, and nothing of how a game is played.
import { gettext } from "../../site/i18n.js";
import { isFaceDown } from "./cards.js";
import { GAMES } from "./catalog.js";
import { Deck } from "./drawing/deck.js";
import { add, fix } from "./drawing/elements.js";
import { deckInUse, loadDeck } from "./drawing/faces.js";
import { celebrate, deal } from "./drawing/motion.js";
import { PileView, showPile } from "./drawing/pile.js";
import { clamp, LEAST_TYPE } from "./layouts/grid.js";
import { spread } from "./layouts/spread.js";
import { DRAWING_OPTIONS, options } from "./options.js";
import { HAND, isFoundation, STOCK, topOf } from "./position.js";
import { capitalised, markedAsLocked } from "./words.js";
/** @import { Position } from "./types.js" */

const MOST_ON_THEIR_WAY = 3;
const SWEPT_IN_SIGHT = 5;
const CORNER_INDEX = 0.29; // the size of a rank that stands over its suit, in widths of a card

/**
 * Whether a card in a squared pile need not be painted. The lowest casts the shadow, and the highest may not have landed.
 * @param {PileView} pile @param {number} index @param {number} count
 */
function isBuried({ name, slot }, index, count) {
  return !slot.spreads && name !== STOCK && index > 0 && index < count - 1 - MOST_ON_THEIR_WAY;
}

/** Of a whole table swept to the stock, one card in a few is enough to show it. @param {Position} position @param {string} pile */
function cardsToDraw({ piles }, pile) {
  return (piles[pile] ?? []).filter((_, index) => pile !== STOCK || index % SWEPT_IN_SIGHT === 0);
}

/** A table to look at. It fills `element`, which must have a size. @param {HTMLElement} element @param {string} game */
export function createTableView(element, game) {
  const view = new TableView(element, game, false);
  view.element.addEventListener("click", ({ target }) => {
    const { pile, room } = /** @type {HTMLElement} */ (target).dataset;
    const name = pile ?? room ?? "";
    if (view.piles.get(name)?.hidesCards) view.open(name);
  });
  return view;
}

/** Dispatches "laid-out" when it has made its piles anew, and "drawing" with the names of the piles that are about to change. */
export class TableView extends EventTarget {
  /** @type {Map<string, PileView>} */
  piles = new Map();
  /** @type {Position | null} */
  position = null;
  strip = 0;
  /** @type {Map<string, {names: string[], elements: HTMLElement[]}>} the piles and cards that bear each mark */
  #marks = new Map();
  /** @type {Animation[]} */
  #animations = [];
  /** @type {((position: Position) => void)[]} */
  #aids = [];
  #size = { width: 0, height: 0 };

  /** @param {HTMLElement} frame @param {string} game @param {boolean} playable */
  constructor(frame, game, playable) {
    super();
    this.frame = frame;
    this.game = GAMES[game];
    this.playable = playable;
    this.element = Object.assign(add(frame, "div", "table"), { role: "group", ariaLabel: gettext("Card table") });
    this.deck = new Deck(this.element);
    this.#layOut();
    new ResizeObserver(() => {
      if (frame.clientWidth !== this.#size.width || frame.clientHeight !== this.#size.height) this.#layOut();
    }).observe(frame);
    document.addEventListener("options", (event) => {
      if (DRAWING_OPTIONS.some((name) => name in /** @type {CustomEvent} */ (event).detail)) this.#layOut();
    });
  }

  /** @param {Position} position @param {boolean} [isNewDeal] */
  draw(position, isNewDeal = false) {
    const before = this.position;
    const redealt = before && !position.piles[STOCK] && (before.redeals !== position.redeals || Boolean(before.piles[STOCK]));
    this.position = position;
    if (isNewDeal || redealt) this.deck.keepOnly(new Set());
    const changed = this.#drawPiles(isNewDeal || redealt ? null : before);
    if (changed) this.finishAnimations();
    if (isNewDeal || redealt) this.#deal(position);
    else if (before && position.stock < before.stock) this.#dealFromStock(position.piles[HAND]);
  }

  /** The next position is then drawn as it lies, with no card on its way from this one. */
  clear() {
    this.position = null;
    this.deck.keepOnly(new Set());
  }

  /** Lights a move's card and its target. @param {string | null} move */
  light(move) {
    const [source, target] = move?.includes("-") ? move.split("-") : [move && STOCK];
    this.mark("lit", source ? [source] : []);
    this.mark("goal", target ? [target] : []);
    if (source && this.playable) this.scrollTo(source);
  }

  /**
   * Marks each waiting card with the foundation that it is meant for, and lights the foundations that a reason names.
   * @param {Record<string, string>} plan @param {string[]} named
   */
  showPlan(plan = {}, named = []) {
    for (const foundation of [...this.piles.keys()].filter(isFoundation)) {
      this.mark(`for-${foundation}`, Object.keys(plan).filter((card) => plan[card] === foundation));
    }
    this.mark("named", named);
  }

  /** With large cards, a card or a pile may lie out of sight. @param {string} name */
  scrollTo(name) {
    const [box, { frame }] = [this.elementOf(name)?.getBoundingClientRect(), this];
    const seen = frame.getBoundingClientRect();
    if (box && (box.top < seen.top || box.bottom > seen.bottom)) frame.scrollBy(0, (box.top + box.bottom - seen.top - seen.bottom) / 2);
  }

  /** Gives a class to these cards and piles, and takes it from all others. @param {string} mark @param {string[]} names */
  mark(mark, names) {
    const marked = this.#marks.get(mark)?.elements ?? [];
    const elements = names.flatMap((name) => this.elementOf(name) ?? []);
    for (const element of marked) if (!elements.includes(element)) element.classList.remove(mark);
    for (const element of elements) element.classList.toggle(mark, true);
    this.#marks.set(mark, { names, elements });
  }

  /** A card's element; for a pile, its top card's or its outline. @param {string} name */
  elementOf(name) {
    const pile = this.piles.get(name);
    const card = pile ? this.position && topOf(this.position, name) : name;
    return (card ? this.deck.elementOf(card) : undefined) ?? pile?.outline;
  }

  /** @param {string} pile */
  open(pile) {
    const cards = this.position?.piles[pile];
    if (cards?.length) showPile(capitalised(this.game.rules.pileName(pile)), cards);
  }

  /** Resolves when the cards lie still again. */
  async celebrate() {
    const cards = Object.values(this.position?.piles ?? {}).flat().flatMap((card) => this.deck.elementOf(card) ?? []);
    for (const card of cards) card.classList.remove("buried");
    const [{ slot }] = this.piles.values();
    this.#animations = celebrate(cards, this.#size, slot.card);
    await Promise.allSettled(this.#animations.map((animation) => animation.finished));
  }

  finishAnimations() {
    for (const animation of this.#animations.splice(0)) if (animation.playState === "running") animation.finish();
  }

  #layOut() {
    const { frame, element, game } = this;
    const large = this.playable && options.largeCards;
    this.#size = { width: frame.clientWidth, height: frame.clientHeight };
    const plan = game.layout({ width: Math.max(280, frame.clientWidth), height: Math.max(240, frame.clientHeight) }, large);
    const bottom = Math.max(...Object.values(plan.slots).map((slot) => slot.y + slot.height));
    const slots = Object.values(plan.slots);
    const hasCorners = element.classList.toggle("fanned", slots.some((slot) => slot.fanned)) || deckInUse() === "classic";
    const type = hasCorners ? clamp(LEAST_TYPE, Math.floor(CORNER_INDEX * Math.min(...slots.map(({ card }) => card.width))), plan.type) : plan.type;
    element.dataset.deck = deckInUse();
    this.strip = plan.strip;
    const scrolls = frame.classList.toggle("scrolls", bottom > frame.clientHeight);
    element.style.cssText = `--type: ${type}px; --strip: ${plan.strip}px; min-height: ${Math.floor(bottom) + (scrolls ? 6 : 0)}px`;
    this.deck.keepOnly(new Set());
    element.replaceChildren(this.deck.layer);
    if (plan.tray) fix(add(element, "div", "tray"), plan.tray);
    if (plan.dial) fix(add(element, "div", "dial"), plan.dial);
    const captions = Object.assign(add(element, "div", "captions"), { ariaHidden: "true" });
    this.piles = new Map(Object.entries(plan.slots).map(([name, slot]) => [name, new PileView(element, captions, name, slot, game.rules, this.playable)]));
    const aids = Object.entries(plan.aids ?? {}).filter(([name]) => name !== "tally" || options.ranksLeft);
    this.#aids = aids.flatMap(([name, box]) => game.aids?.[name](element, box) ?? []);
    this.#drawPiles(null);
    this.dispatchEvent(new Event("laid-out"));
    loadDeck().then((isNew) => isNew && this.#layOut());
  }

  /** @param {Position | null} before what is drawn already @returns {boolean} whether anything changed */
  #drawPiles(before) {
    const { position } = this;
    if (!position) return false;
    const differs = (/** @type {string} */ name) => String(before?.piles[name]) !== String(position.piles[name]);
    const counted = before?.stock !== position.stock || before.redeals !== position.redeals;
    const changed = [...this.piles.values()].filter(({ name }) => !before || differs(name) || (name === STOCK && counted));
    if (!changed.length) return false;
    this.dispatchEvent(new CustomEvent("drawing", { detail: changed.map(({ name }) => name) }));
    for (const pile of changed) this.#drawPile(position, pile);
    this.deck.keepOnly(new Set(Object.keys(position.piles).flatMap((pile) => cardsToDraw(position, pile))));
    for (const [mark, { names }] of this.#marks) this.mark(mark, names);
    for (const draw of this.#aids) draw(position);
    return true;
  }

  /** @param {Position} position @param {PileView} pile */
  #drawPile(position, pile) {
    const cards = cardsToDraw(position, pile.name);
    const locked = pile.slot.spreads ? markedAsLocked(this.game.rules, cards) : [];
    pile.draw(position, spread(cards, pile.slot, this.strip, (card) => (isFaceDown(card) ? [] : this.game.rules.parents(card))));
    for (const [index, { along, shown, folded }] of pile.spread.places.entries()) {
      const { classList } = this.deck.lay(cards[index], pile.name, pile.boxAt(along), cards[index - 1]);
      classList.toggle("back", pile.name === STOCK || isFaceDown(cards[index]));
      classList.toggle("stacked", !pile.slot.spreads && index > 0);
      classList.toggle("covered", pile.slot.spreads && index < cards.length - 1);
      classList.toggle("buried", isBuried(pile, index, cards.length));
      classList.toggle("put-away", !shown);
      classList.toggle("folded", folded);
      classList.toggle("locked", locked.includes(cards[index]));
    }
  }

  /** Round by round, as a dealer would. @param {Position} position */
  #deal({ piles }) {
    const dealt = Object.keys(piles).filter((pile) => !isFoundation(pile));
    const rounds = Math.max(...dealt.map((pile) => piles[pile].length));
    this.#dealFromStock(Array.from({ length: rounds }, (_, round) => dealt.flatMap((pile) => piles[pile][round] ?? [])).flat());
  }

  /** @param {string[]} cards */
  #dealFromStock(cards) {
    const from = this.piles.get(STOCK)?.top ?? { x: this.#size.width / 2, y: 0 };
    this.#animations = deal(cards.flatMap((card) => this.deck.elementOf(card) ?? []), from);
  }
}
