// Calculation.
import { gettext, interpolate } from "../../../site/i18n.js";
import { KING, nextRank, rankOf, SUITS } from "../cards.js";
import { label, rankLabel, rankName } from "../naming.js";
import { HAND, isFoundation, numberOf, pileNames } from "../position.js";
/** @import { Position, Rules } from "../types.js" */

export const FOUNDATIONS = pileNames("f", 4);
export const WASTES = pileNames("w", 4);

/** The ranks that it still needs, in order. Its number is its step. @param {Position} position @param {string} foundation */
export function ranksToCome(position, foundation) {
  const height = position.piles[foundation].length;
  return Array.from({ length: KING - height }, (_, ahead) => nextRank(0, numberOf(foundation) * (height + ahead + 1)));
}

/** How many of each rank have not been seen, from the aces up. @param {Position} position */
export function ranksLeft(position) {
  const seen = Object.values(position.piles).flat().map(rankOf);
  return Array.from({ length: KING }, (_, index) => SUITS.length - seen.filter((rank) => rank === index + 1).length);
}

/** @type {Rules} */
export const CALCULATION = {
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
