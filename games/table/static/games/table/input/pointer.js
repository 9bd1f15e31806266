// Taps, holds and drags, by mouse, pen or finger.
import { isFaceDown } from "../cards.js";
import { place } from "../drawing/elements.js";
import { options } from "../options.js";
import { HAND, isFoundation, STOCK } from "../position.js";
import { targetsOf } from "../rules/mirror.js";
import { placesFor, runFrom } from "../rules/runs.js";
import { isDoubleTap } from "./taps.js";
/** @import { PileView } from "../drawing/pile.js" */
/** @import { Table } from "../table.js" */
/** @import { Box } from "../types.js" */
/** @import { TableView } from "../view.js" */

const DRAG_FROM = 7;
const SLACK = 6; // a touch this near the top card still counts as on it
const STILL_A_TAP = 16; // a hurried finger slides a little
const HOLD_LIGHTS_MS = 160;
const HOLD_IS_NO_TAP_MS = 550;

/**
 * @typedef {{x: number, y: number}} Point
 * @typedef {{pile: PileView, card: string | undefined, onTop: boolean, onBand: boolean}} Hit
 * @typedef {Hit & {id: number, from: Point, at: number, furthest: number, dragged?: string[]}} Press `dragged` is a card, or a run
 */

/** @param {Table} table */
export function listenToPointer(table) {
  const { view, picker } = table;
  /** @type {Press | null} */
  let press = null;
  let holdTimer = 0;
  /** The last release anywhere on the page, unless it only selected a card. @type {PointerEvent | null} */
  let lastRelease = null;
  let releasedOnTableAt = -Infinity;

  /** @param {Press} pressed @param {PointerEvent} end */
  function isTap({ furthest, at }, end) {
    return furthest <= STILL_A_TAP && end.timeStamp - at < HOLD_IS_NO_TAP_MS && !isDoubleTap(lastRelease, end);
  }

  /** Whether a card is waiting for its place. */
  function isPlacing() {
    return picker.selected || (view.position && targetsOf(view.position, HAND).length);
  }

  /** @param {PointerEvent} event */
  function down(event) {
    if (event.button !== 0 || press?.dragged || !table.readyPosition()) return;
    // Two thumbs in quick turns overlap a little: the first one's tap counts as made, unless it was resting there.
    if (press && isTap(press, event)) tap(press);
    const from = pointOf(view, event);
    const hit = hitAt(view, from);
    press = hit && { ...hit, id: event.pointerId, from, at: event.timeStamp, furthest: 0 };
    if (!hit) return picker.select(null);
    view.element.setPointerCapture(event.pointerId);
    clearTimeout(holdTimer);
    holdTimer = setTimeout(() => lightParents(hit), HOLD_LIGHTS_MS);
  }

  /** @param {Hit | null} hit */
  function lightParents(hit) {
    picker.lightParents(hit && !isFoundation(hit.pile.name) ? hit.card : null);
  }

  /** @param {PointerEvent} event */
  function move(event) {
    const point = pointOf(view, event);
    if (!press && event.pointerType !== "touch") lightParents(hitAt(view, point));
    if (press?.id !== event.pointerId) return;
    press.furthest = Math.max(press.furthest, Math.hypot(point.x - press.from.x, point.y - press.from.y));
    if (!press.dragged && press.furthest > DRAG_FROM) lift(press);
    if (press.dragged) carry(press, point);
  }

  /** @param {Press} lifted */
  function lift(lifted) {
    const { pile, card, onTop } = lifted;
    if (!view.position || !card || isFaceDown(card) || isFoundation(pile.name) || pile.name === STOCK) return;
    lifted.dragged = onTop ? [card] : (runFrom(view.position, pile.name, card) ?? undefined);
    for (const each of lifted.dragged ?? []) {
      view.elementOf(each)?.classList.add("dragged");
      view.deck.raise(each);
    }
    if (lifted.dragged) picker.carry({ cards: lifted.dragged, targets: targetsFor(lifted) });
  }

  /** @param {Press} carrying */
  function targetsFor({ pile, card, onTop }) {
    if (!view.position || !card) return [];
    return onTop ? targetsOf(view.position, pile.name) : placesFor(view.position, pile.name, card);
  }

  /** Where each dragged card is, with the pointer at `point`. @param {Press} carrying @param {Point} point */
  function carried({ pile, from, dragged = [] }, point) {
    const boxes = pile.spread.places.slice(-dragged.length).map(({ along }) => pile.boxAt(along));
    return boxes.map((box) => ({ ...box, x: box.x + point.x - from.x, y: box.y + point.y - from.y }));
  }

  /** @param {Press} carrying @param {Point} point */
  function carry(carrying, point) {
    for (const [index, box] of carried(carrying, point).entries()) {
      const element = view.elementOf(carrying.dragged?.[index] ?? "");
      if (element) place(element, box);
    }
  }

  function letGo() {
    clearTimeout(holdTimer);
    if (press?.dragged) {
      for (const card of press.dragged) view.elementOf(card)?.classList.remove("dragged");
      carry(press, press.from);
      picker.carry(null);
    }
    press = null;
  }

  /** @param {PointerEvent} event */
  function up(event) {
    releasedOnTableAt = event.timeStamp;
    const released = press;
    if (released?.id !== event.pointerId) return;
    const point = pointOf(view, event);
    const source = released.pile.name;
    const { dragged, card, onTop, furthest } = released;
    const target = dragged && furthest > STILL_A_TAP && dropTarget(view, carried(released, point)[0], point, targetsFor(released));
    letGo();
    if (target && target !== source && target !== STOCK) return onTop ? picker.drop(source, target) : picker.dropRun(source, dragged, target);
    if (event.pointerType === "touch") picker.lightParents(null);
    if (!dragged && !onTop && card && furthest > STILL_A_TAP) picker.explainCovered(source, card);
    if (isTap(released, event)) tap(released);
  }

  /** @param {Press} tapped */
  function tap({ pile, card, onTop, onBand }) {
    const placing = isPlacing();
    if (onBand || (!onTop && !placing && pile.hidesCards)) view.open(pile.name);
    else if (!onTop && !placing && card) picker.explainCovered(pile.name, card);
    else picker.tap(pile.name);
  }

  view.element.addEventListener("pointerdown", down);
  view.element.addEventListener("pointermove", move);
  view.element.addEventListener("pointerup", up);
  view.element.addEventListener("pointercancel", () => {
    letGo();
    lightParents(null);
  });
  view.element.addEventListener("lostpointercapture", ({ target, pointerId }) => target === view.element && pointerId === press?.id && letGo());
  view.element.addEventListener("pointerleave", ({ pointerType }) => pointerType !== "touch" && lightParents(null));
  // A key, another tab or the game's end can take the card from under the finger.
  view.addEventListener("drawing", (event) => press && /** @type {CustomEvent<string[]>} */ (event).detail.includes(press.pile.name) && letGo());
  table.addEventListener("over", letGo);
  document.addEventListener("pointerup", (event) => {
    const onlySelected = event.timeStamp === releasedOnTableAt && picker.selected && options.selectFirst;
    lastRelease = onlySelected ? null : event;
  });
  // Though nothing scrolls, Chromium takes a quick drag for a fling, and the next tap on a button for the end of it.
  view.element.addEventListener("touchmove", (event) => {
    const mayPan = getComputedStyle(/** @type {Element} */ (event.target)).touchAction !== "pinch-zoom";
    if (event.cancelable && event.touches.length === 1 && !mayPan) event.preventDefault();
  });
  // Without this, a touch would end in a click on whatever dialog it had just opened, and two would zoom.
  view.element.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
  view.element.addEventListener("contextmenu", (event) => press && event.preventDefault());
  // A click that no pointer made comes from a screen reader, a switch or a voice.
  view.element.addEventListener("click", (event) => {
    const { pile } = /** @type {HTMLElement} */ (event.target).dataset;
    if (pile && event.timeStamp - releasedOnTableAt > 100) picker.tap(pile);
  });
}

/** @param {Box} box @param {Point} point */
const holds = (box, { x, y }) => x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;

/** @param {TableView} view @param {PointerEvent} event @returns {Point} */
function pointOf(view, { clientX, clientY }) {
  const { left, top } = view.element.getBoundingClientRect();
  return { x: clientX - left, y: clientY - top };
}

/** @param {TableView} view @param {Point} point @returns {Hit | null} */
function hitAt(view, point) {
  const pile = [...view.piles.values()].find(({ slot }) => holds(slot, point));
  if (!pile) return null;
  const cards = view.position?.piles[pile.name] ?? [];
  const index = pile.indexAt(point, SLACK);
  if (index === pile.spread.places.length - 1) return { pile, card: cards.at(-1), onTop: true, onBand: false };
  return { pile, card: cards[index], onTop: false, onBand: index < 0 };
}

/**
 * The pile on which a card is dropped: the one that it covers most, and one where it fits before any other.
 * @param {TableView} view @param {Box} card @param {Point} finger @param {string[]} fitting
 */
function dropTarget(view, card, finger, fitting) {
  /** @param {Box} slot */
  const share = (slot) => {
    const width = Math.min(card.x + card.width, slot.x + slot.width) - Math.max(card.x, slot.x);
    const height = Math.min(card.y + card.height, slot.y + slot.height) - Math.max(card.y, slot.y);
    return (Math.max(0, width) * Math.max(0, height)) / (card.width * card.height) + (holds(slot, finger) ? 0.5 : 0);
  };
  const covered = [...view.piles.values()].filter(({ slot }) => share(slot) > 0.2).sort((one, other) => share(other.slot) - share(one.slot));
  return (covered.find(({ name }) => fitting.includes(name)) ?? covered.at(0))?.name;
}
