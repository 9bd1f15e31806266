// The Fan, Trefoil and La Belle Lucie.
import { gettext, interpolate } from "../../../site/i18n.js";
import { cardOf, KING, rankOf, suitOf } from "../cards.js";
import { label } from "../naming.js";
import { isFoundation, numberOf, topOf } from "../position.js";
import { BY_SUIT, suitEmblem } from "./foundations.js";
/** @import { Rules } from "../types.js" */

/** @param {string} card */
const parents = (card) => (rankOf(card) < KING ? [cardOf(rankOf(card) + 1, suitOf(card))] : []);

/** Those that lie over a lower card of their own suit. @param {string[]} cards */
function lockedCards(cards) {
  return cards.filter((card, index) =>
    cards.slice(0, index).some((under) => suitOf(under) === suitOf(card) && rankOf(under) < rankOf(card)),
  );
}

/** @param {{kingsFillGaps?: boolean, reveal?: "redeal"}} variant @returns {Rules} */
export function fanRules({ kingsFillGaps = false, reveal }) {
  return {
    reveal,
    parents,
    lockedCards,
    home: BY_SUIT.home,
    nextOn: BY_SUIT.nextOn,
    upIsSafe: true,

    targets(position, source, card) {
      const [parent] = parents(card);
      const mayTakeGap = kingsFillGaps && position.piles[source].length > 1;
      // A king has no parent, and an empty fan no top card.
      const fans = Object.keys(position.piles).filter((pile) => pile[0] === "t" && topOf(position, pile) === parent);
      return [...BY_SUIT.targets(position, card), ...(parent || mayTakeGap ? fans : [])];
    },

    whyNot(position, source, target, card) {
      const [parent] = parents(card);
      const values = { card: label(card), parent: parent ? label(parent) : "" };
      if (target && isFoundation(target)) return BY_SUIT.whyNot(position, card);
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
      isFoundation(pile) ? BY_SUIT.nameOf(pile) : interpolate(gettext("fan %(number)s"), { number: numberOf(pile) }),
    emblem: (pile) => suitEmblem(pile) || (kingsFillGaps ? "K" : ""),
  };
}
