// The animations that are more than a card gliding to its place, which the stylesheet does.
/** @import { Size } from "../types.js" */

const DEAL_MS = 280;
const TURN_MS = 140;
const DEAL_STEP_MS = 9;
const WIN_MS = 1500;
const WIN_STEP_MS = 12;

const stillness = matchMedia("(prefers-reduced-motion: reduce)");
export const mayMove = () => !stillness.matches;

/** One that has only finished would keep the card's glides off the compositor. @param {HTMLElement} card @param {Parameters<HTMLElement["animate"]>} how */
function play(card, ...how) {
  const animation = card.animate(...how);
  animation.onfinish = () => animation.cancel();
  return animation;
}

/** @param {HTMLElement[]} cards in the order dealt @param {{x: number, y: number}} from */
export function deal(cards, { x, y }) {
  if (!mayMove()) return [];
  const start = { translate: `${x}px ${y}px`, opacity: 0, offset: 0 };
  const duration = cards.length > 1 ? DEAL_MS : TURN_MS;
  return cards.map((card, index) =>
    play(card, [start, { opacity: 1, offset: 0.15 }], { duration, delay: index * DEAL_STEP_MS, easing: "ease-out", fill: "backwards" }),
  );
}

/** @param {HTMLElement} card */
export function flip(card) {
  if (mayMove()) play(card, { scale: ["0.1 1", "1 1"] }, { duration: TURN_MS, easing: "ease-out" });
}

/** @param {HTMLElement} card */
export function shake(card) {
  if (mayMove()) play(card, { rotate: ["0deg", "-4deg", "4deg", "-2deg", "0deg"] }, { duration: 240 });
}

/** The pack opens in a ring and closes again. @param {HTMLElement[]} cards @param {Size} table @param {Size} card */
export function celebrate(cards, table, card) {
  if (!mayMove()) return [];
  const radius = Math.max(60, Math.min(table.width, table.height) / 2 - card.height * 0.65);
  return cards.map((element, index) => {
    const turn = index / cards.length;
    const x = (table.width - card.width) / 2 + radius * Math.sin(2 * Math.PI * turn);
    const y = (table.height - card.height) / 2 - radius * Math.cos(2 * Math.PI * turn);
    const inRing = { translate: `${x}px ${y}px`, rotate: `${turn}turn`, easing: "ease-in-out" };
    const frames = [{ easing: "ease-out", offset: 0 }, { ...inRing, offset: 0.3 }, { ...inRing, offset: 0.75 }, { rotate: "1turn" }];
    return play(element, frames, { duration: WIN_MS, delay: 200 + index * WIN_STEP_MS });
  });
}
