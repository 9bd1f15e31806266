// The Fan, Trefoil and La Belle Lucie.
import { gettext, interpolate } from "../../../site/i18n.js";
import { cardOf, KING, rankOf, suitOf } from "../cards.js";
import { label } from "../naming.js";
import { isFoundation, numberOf, topOf } from "../position.js";
import { nextInSuit, sayNext, sayNotYet, suitFoundation, suitFoundationName, suitOfFoundation } from "./suits.js";
/** @import { Rules } from "../types.js" */

/** @param {string} card */
const parents = (card) => (rankOf(card) < KING ? [cardOf(rankOf(card) + 1, suitOf(card))] : []);

/** Those that lie over a lower card of their own suit. @param {string[]} cards */
export function lockedCards(cards) {
  return cards.filter((card, index) =>
    cards.slice(0, index).some((under) => suitOf(under) === suitOf(card) && rankOf(under) < rankOf(card)),
  );
}

/** @param {{kingsFillGaps?: boolean, reveal?: "redeal"}} variant @returns {Rules} */
export function fanRules({ kingsFillGaps = false, reveal }) {
  return {
    reveal,
    parents,
    home: suitFoundation,
    locks: true,
    upIsSafe: true,

    targets(position, source, card) {
      const [home, [parent]] = [suitFoundation(card), parents(card)];
      const mayTakeGap = kingsFillGaps && position.piles[source].length > 1;
      // A king has no parent, and an empty fan no top card.
      const fans = Object.keys(position.piles).filter((pile) => pile[0] === "t" && topOf(position, pile) === parent);
      return [...(nextInSuit(position, home) === card ? [home] : []), ...(parent || mayTakeGap ? fans : [])];
    },

    whyNot(position, source, target, card) {
      const [parent] = parents(card);
      const values = { card: label(card), parent: parent ? label(parent) : "" };
      if (target && isFoundation(target)) return sayNotYet(nextInSuit(position, suitFoundation(card)), card);
      if (target && !topOf(position, target)) {
        if (!kingsFillGaps) return gettext("An empty fan stays empty in this game.");
        if (parent) return gettext("Only a king may move to an empty fan.");
      }
      if (parent) return interpolate(gettext("%(card)s goes only on %(parent)s."), values);
      if (!kingsFillGaps) return interpolate(gettext("%(card)s goes only to its foundation."), values);
      if (position.piles[source].length === 1) return interpolate(gettext("%(card)s has a fan to itself already."), values);
      return interpolate(gettext("%(card)s goes only to an empty fan or its foundation."), values);
    },

    pileName: (pile) =>
      isFoundation(pile) ? suitFoundationName(pile) : interpolate(gettext("fan %(number)s"), { number: numberOf(pile) }),
    nextOn: (position, foundation) => sayNext(nextInSuit(position, foundation)),
    emblem: (pile) => (isFoundation(pile) ? suitOfFoundation(pile) : kingsFillGaps ? "K" : ""),
  };
}
