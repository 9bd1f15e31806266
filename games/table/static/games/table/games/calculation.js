// Calculation: its rules, its layouts, and its two aids, which show the ranks left in the stock and each foundation's order.
import { gettext, interpolate } from "../../../site/i18n.js";
import { KING, nextRank, rankOf, SUITS } from "../cards.js";
import { add, find, fix, write } from "../drawing/elements.js";
import { arrange, columnsOf, planOf, scaleFor } from "../layouts/grid.js";
import { label, rankLabel, rankName } from "../naming.js";
import { HAND, isFoundation, numberOf, pileNames, STOCK } from "../position.js";
/** @import { Box, Game, Layout, Plan, Position, Rules, Size } from "../types.js" */

const FOUNDATIONS = pileNames("f", 4);
const WASTES = pileNames("w", 4);
const STRIPS = 11;

/** The ranks that it still needs, in order. Its number is its step. @param {Position} position @param {string} foundation */
function ranksToCome(position, foundation) {
  const height = position.piles[foundation].length;
  return Array.from({ length: KING - height }, (_, ahead) => nextRank(0, numberOf(foundation) * (height + ahead + 1)));
}

/** @type {Rules} */
const rules = {
  reveal: "turn",
  parents: () => [],

  targets(position, source, card) {
    const fitting = FOUNDATIONS.filter((foundation) => ranksToCome(position, foundation)[0] === rankOf(card));
    return source === HAND ? [...fitting, ...WASTES] : fitting;
  },

  whyNot(position, _source, target, card) {
    if (!target) return interpolate(gettext("No foundation needs %(card)s yet."), { card: label(card) });
    if (!isFoundation(target)) return gettext("A card on a waste goes only to a foundation.");
    const [needed] = ranksToCome(position, target);
    if (!needed) return gettext("That foundation is complete.");
    const values = { card: label(card), rank: rankName(needed) };
    return interpolate(gettext("%(card)s does not fit: next on that foundation is %(rank)s."), values);
  },

  pileName(pile) {
    if (pile === HAND) return gettext("the hand");
    const template = isFoundation(pile) ? gettext("foundation +%(number)s") : gettext("waste %(number)s");
    return interpolate(template, { number: numberOf(pile) });
  },

  nextOn(position, foundation) {
    const ranks = ranksToCome(position, foundation).map(rankLabel).join(" ");
    return ranks ? interpolate(gettext("Still to come: %(ranks)s"), { ranks }) : gettext("That foundation is complete.");
  },

  caption(position, pile) {
    if (!isFoundation(pile)) return "";
    const [needed] = ranksToCome(position, pile);
    return `+${numberOf(pile)}: ${needed ? rankLabel(needed) : "✓"}`;
  },
};

/** @type {Game} */
export default { rules, layout, dealt: {}, addTally, dialogs: { orders: fillOrders } };

/**
 * The stock and the hand at the left, and the wastes under the foundations or, on a low screen, beside them.
 * Large cards on an upright screen need its whole width, so there the stock and the hand lie above.
 * @type {Layout}
 */
function layout(size, large) {
  if (large && size.width < 1.2 * size.height) return stacked(size);
  return size.width > 1.9 * size.height && !large ? beside(size) : under(size, large);
}

/** @param {Size} size */
const captionHeight = (size) => (size.width < 480 ? 24 : 34);

/** @param {Size} size @returns {Plan} */
function stacked(size) {
  const [caption, apart] = [captionHeight(size), 12];
  const scale = scaleFor(size, { across: 4, cards: 3, strips: STRIPS, extra: caption + apart }, true);
  const slots = arrange(scale, scale.box, [
    { piles: [STOCK, HAND, null, null], across: 4, below: apart },
    { piles: FOUNDATIONS, across: 4, below: caption },
    { piles: WASTES, across: 4, spreads: true },
  ]);
  const top = { ...scale.box, y: scale.box.y - 3, height: scale.card.height + 8 };
  return { ...planOf(scale, slots), tray: columnsOf(top, 4, 0, 2), tally: columnsOf(top, 4, 2, 2) };
}

/** @param {Size} size @param {boolean} large */
function under(size, large) {
  const caption = captionHeight(size);
  const left = size.width > 1.2 * size.height ? 2 : 1;
  const across = left + 4 + (size.width < 480 ? 0.15 : 0.3);
  const scale = scaleFor(size, { across, cards: 2, strips: STRIPS, extra: caption }, large);
  const side = columnsOf(scale.box, across, 0, left);
  const bands = [{ piles: FOUNDATIONS, across: 4, below: caption }, { piles: WASTES, across: 4, spreads: true }];
  const slots = {
    ...arrange(scale, side, [{ piles: [STOCK, HAND], across: left }]),
    ...arrange(scale, columnsOf(scale.box, across, across - 4, 4), bands),
  };
  return withStock(planOf(scale, slots), side);
}

/** @param {Size} size */
function beside(size) {
  const across = 10.6;
  const scale = scaleFor(size, { across, cards: 1, strips: STRIPS }, false);
  const side = columnsOf(scale.box, across, 0, 2);
  const slots = {
    ...arrange(scale, side, [{ piles: [STOCK, HAND], across: 2 }]),
    ...arrange(scale, columnsOf(scale.box, across, 2.3, 4), [{ piles: FOUNDATIONS, across: 4, below: 24 }]),
    ...arrange(scale, columnsOf(scale.box, across, 6.6, 4), [{ piles: WASTES, across: 4, spreads: true }]),
  };
  return withStock(planOf(scale, slots), side);
}

/** The tray tells the hand from a waste. @param {Plan} plan @param {Box} side */
function withStock(plan, side) {
  const hand = plan.slots[HAND];
  const y = hand.y + hand.card.height + 10;
  const tray = { x: side.x, y: side.y - 3, width: side.width, height: y - side.y - 2 };
  return { ...plan, tray, tally: { ...side, y, height: side.y + side.height - y - 4 } };
}

/** A dot for each card that has not been seen. @param {HTMLElement} table @param {Box} box @returns {(position: Position) => void} draws it */
function addTally(table, box) {
  const tally = Object.assign(add(table, "div", "tally"), { role: "img" });
  tally.classList.toggle("wide", box.width > 110 && box.height < 300);
  fix(tally, box);
  return (position) => {
    const seen = Object.values(position.piles).flat().map(rankOf);
    const counts = Array.from({ length: KING }, (_, index) => SUITS.length - seen.filter((rank) => rank === index + 1).length);
    for (const [index, count] of counts.entries()) {
      const line = /** @type {HTMLElement} */ (tally.children[index] ?? add(tally, "span", ""));
      write(line, rankLabel(index + 1));
      line.dataset.dots = "•".repeat(count);
    }
    const ranks = counts.flatMap((count, index) => (count ? `${count} × ${rankName(index + 1)}` : [])).join(", ");
    tally.ariaLabel = interpolate(gettext("Left in the stock: %(ranks)s"), { ranks: ranks || gettext("empty") });
  };
}

/** @param {HTMLElement} dialog @param {Position | null} position */
function fillOrders(dialog, position) {
  const body = find("tbody", dialog);
  body.replaceChildren();
  for (const [index, foundation] of FOUNDATIONS.entries()) {
    const row = add(body, "tr", "");
    add(row, "th", "", `+${index + 1}`).scope = "row";
    const ranks = position ? ranksToCome(position, foundation) : [];
    for (let ahead = 0; ahead < KING - 1; ahead++) add(row, "td", "", ranks[ahead] ? rankLabel(ranks[ahead]) : "");
  }
}
