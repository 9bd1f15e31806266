"""Whether a deal is in effect a copy of another's opening, as far as that one's face-up cards tell."""

from collections.abc import Iterable
from itertools import pairwise, permutations

from games.engine.cards import SUITS, Pile
from games.engine.deal import Deal

# A layout has 30 or more pairs of cards that lie one on the other, and swapping two cards parts at most four of them.
# By chance, two shuffles share this many less than once in a hundred million times.
TELLING_PAIRS = 11


def imitates(deal: Deal, original: Deal) -> bool:
    """At its start or after a redeal, in any game, with piles in any order, suits renamed or a few cards swapped."""
    return any(_are_alike(piles, original.fans) for piles in (deal.fans, *([order] for order in deal.redeals)))


def _are_alike(one: Iterable[Pile], other: Iterable[Pile]) -> bool:
    theirs = {(under.rank, under.suit, over.rank, over.suit) for pile in other for under, over in pairwise(pile)}
    ranks = {(under, over) for under, _suit, over, _its_suit in theirs}
    ours = [(under, over) for pile in one for under, over in pairwise(pile) if (under.rank, over.rank) in ranks]
    return len(ours) >= TELLING_PAIRS and any(
        sum((under.rank, suits[under.suit], over.rank, suits[over.suit]) in theirs for under, over in ours)
        >= TELLING_PAIRS
        for suits in permutations(range(len(SUITS)))
    )
