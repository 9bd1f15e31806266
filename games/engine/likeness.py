"""Whether two deals are in effect the same, as far as their face-up cards tell."""

from itertools import pairwise, permutations

from games.engine.cards import SUITS
from games.engine.deal import Deal

# A layout has 30 or more pairs of cards that lie one on the other, and swapping two cards parts at most four of them.
# By chance, two shuffles share this many less than once in a hundred million times.
TELLING_PAIRS = 11


def are_alike(one: Deal, other: Deal) -> bool:
    """Whatever the order of the piles, the names of the suits or the game, and even with a few cards swapped."""
    theirs = {(under.rank, under.suit, over.rank, over.suit) for pile in other.fans for under, over in pairwise(pile)}
    ranks = {(under, over) for under, _suit, over, _its_suit in theirs}
    ours = [(under, over) for pile in one.fans for under, over in pairwise(pile) if (under.rank, over.rank) in ranks]
    return len(ours) >= TELLING_PAIRS and any(
        sum((under.rank, suits[under.suit], over.rank, suits[over.suit]) in theirs for under, over in ours)
        >= TELLING_PAIRS
        for suits in permutations(range(len(SUITS)))
    )
