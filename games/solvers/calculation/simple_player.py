"""The player by whose wins a deal is graded. It follows the usual advice, a little carelessly, and never undoes.

It plays up whatever fits, to the lowest foundation. It keeps the last waste for kings. Any other card goes where it
can go up right before the card it covers, else on a card that is needed a little later, else on an empty waste.
"""

from collections.abc import Callable, Sequence

from games.engine.cards import KING
from games.engine.moves import Move
from games.solvers.calculation.table import (
    FIRST_SLOTS,
    HAND_DOWN,
    HAND_UP,
    PILES,
    RANK_OF,
    SLOTS_OF,
    WASTE_UP,
    RankTable,
)

KINGS_WASTE = PILES[-1]
# The costs of a waste, in which 1 is a card that is needed one place later than it had to be.
EMPTY_COST, BURYING_COST, HEIGHT_COST = 3.0, 4.0, 0.25
WHIM = 2.0  # the most that chance adds to a cost

_NEVER = KING


def wins(stock: Sequence[int], whim: Callable[[], float]) -> bool:
    """`simple_move` for a whole game, on lists: the search for an easy deal plays thousands."""
    nexts, wastes = list(FIRST_SLOTS), [list[int]() for _waste in PILES]
    needed = [RANK_OF[slot] for slot in nexts]
    for rank in stock:
        if rank not in needed:
            wastes[_waste_for(rank, nexts, wastes, whim)].append(rank)
            continue
        while rank:
            foundation = _foundation_for(rank, nexts)
            nexts[foundation] += 1
            needed[foundation] = RANK_OF[nexts[foundation]]
            rank = next((waste.pop() for waste in wastes if waste and waste[-1] in needed), 0)
    return not any(wastes)


def simple_move(table: RankTable, whim: Callable[[], float] = lambda: 0) -> Move | None:
    """None if no card can move."""
    nexts, wastes, hand = table
    needed = [RANK_OF[slot] for slot in nexts]
    for waste, ranks in enumerate(wastes):
        if ranks and ranks[-1] in needed:
            return WASTE_UP[waste][_foundation_for(ranks[-1], nexts)]
    if not hand:
        return None
    return HAND_UP[_foundation_for(hand, nexts)] if hand in needed else HAND_DOWN[_waste_for(hand, nexts, wastes, whim)]


def _foundation_for(rank: int, nexts: Sequence[int]) -> int:
    return min([(slot % KING, pile) for pile, slot in enumerate(nexts) if RANK_OF[slot] == rank])[1]


def _waste_for(rank: int, nexts: Sequence[int], wastes: Sequence[Sequence[int]], whim: Callable[[], float]) -> int:
    if rank == KING:
        return KINGS_WASTE
    followers = [RANK_OF[slot + 1] for slot in SLOTS_OF[rank] if slot >= nexts[slot // KING]]
    wait, costs = _wait(rank, nexts), []
    for waste in wastes[:KINGS_WASTE]:
        if not waste:
            cost = EMPTY_COST
        elif waste[-1] in followers:
            cost = 0
        else:
            later = _wait(waste[-1], nexts) - wait
            cost = later if later > 0 else BURYING_COST - 2 * later
        costs.append(cost + HEIGHT_COST * len(waste) + WHIM * whim())
    return costs.index(min(costs))


def _wait(rank: int, nexts: Sequence[int]) -> int:
    """How many cards must go up before a foundation needs this rank."""
    least = _NEVER
    for slot in SLOTS_OF[rank]:
        if 0 <= (wait := slot - nexts[slot // KING]) < least:
            least = wait
    return least
