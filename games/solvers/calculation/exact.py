"""Exact searches: whether any order of the cards still unseen wins. Nothing else may say that a game is lost."""

from collections.abc import Sequence

from games.engine.cards import KING
from games.engine.moves import TURN, Move
from games.solvers.budget import Budget, OutOfBudgetError
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.table import RANK_OF, SLOTS_OF, Four, RankTable, open_mask, replaced


def any_plan(table: RankTable, budget: Budget) -> Plan | None:
    """A plan for the wastes, or None if there is none. A card in hand counts as still in the stock.

    In the kindest order, each card of the stock comes just when a foundation needs it. So it is enough to try each
    waste's top card in each slot of its rank, and to fill the slots before that from the stock.
    """
    wastes, stock = table.wastes, RankTable(table.nexts, table.wastes).stock()
    labels = [list(waste) for waste in wastes]
    dead_ends: dict[Four, list[int]] = {}

    def empties(nexts: Four, unfilled: int, heights: Four) -> bool:
        if not any(heights):
            return True
        # Where the same waste cards were stuck with lower foundations, they are stuck now.
        stuck = dead_ends.setdefault(heights, [])
        if any(unfilled | mask == mask for mask in stuck):
            return False
        if budget():
            raise OutOfBudgetError
        choices = [
            (slot - nexts[slot // KING], waste, slot)
            for waste, height in enumerate(heights)
            if height
            for slot in SLOTS_OF[wastes[waste][height - 1]]
            if unfilled >> slot & 1
        ]
        for skipped, waste, slot in sorted(choices):
            drawn = RANK_OF[slot - skipped : slot]
            if not all(map(stock.__getitem__, drawn)):
                continue
            for rank in drawn:
                stock[rank] -= 1
            height, filled = heights[waste] - 1, (2 << slot) - (1 << slot - skipped)
            if empties(replaced(nexts, slot // KING, slot + 1), unfilled ^ filled, replaced(heights, waste, height)):
                labels[waste][height] = slot
                return True
            for rank in drawn:
                stock[rank] += 1
        stuck.append(unfilled)
        return False

    if not empties(table.nexts, open_mask(table.nexts), tuple(map(len, wastes))):
        return None
    taken = sum(1 << slot for slots in labels for slot in slots)
    return Plan(open_mask(table.nexts) ^ taken, table.nexts, tuple(map(tuple, labels)))


def way_on(table: RankTable, coming: Sequence[int], budget: Budget) -> list[Move] | None:
    """Moves that place the card in hand and the `coming` ranks, and leave a plan. None if there are none."""
    tried = set()

    def search(table: RankTable, turned: int) -> list[Move] | None:
        if (alike := (table.nexts, *sorted(table.wastes), table.hand)) in tried:
            return None
        tried.add(alike)
        if budget():
            raise OutOfBudgetError
        if table.hand:
            # Waste cards can as well go up after a turn as before it, so they are tried only here.
            for move in table.card_moves():
                if (rest := search(table.after(move), turned)) is not None:
                    return [move, *rest]
            return None
        if any_plan(table, budget) is None:
            return None
        if turned == len(coming):
            return []
        rest = search(table.turned(coming[turned]), turned + 1)
        return None if rest is None else [TURN, *rest]

    return search(table, 0)
