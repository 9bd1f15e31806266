"""The outlook after the moves of a game. It depends on nothing else, so the cache changes no answer."""

from functools import lru_cache
from itertools import zip_longest

from games.engine.moves import TURN, Move
from games.engine.sight import Sight
from games.solvers.calculation.outlook import Outlook, outlook_from, values_of
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.slots import open_mask
from games.solvers.calculation.table import HAND_DOWN, Table

Step = Move | int  # a card move, or the rank that a turn showed
Line = tuple[Step, ...]

CACHED_OUTLOOKS = 4_096  # about 30 whole games


def line_of(sight: Sight) -> Line:
    cards = iter(sight.turned)
    return tuple([next(cards).rank if move == TURN else move for move in sight.moves])


@lru_cache(CACHED_OUTLOOKS)
def outlook_after(line: Line) -> Outlook:
    if not line:
        return Outlook()
    before, step = outlook_after(line[:-1]), line[-1]
    return before.turned(step) if isinstance(step, int) else before.after(step)


@lru_cache(16)
def outlook_of(table: Table) -> Outlook:
    """For a table whose moves are not known: as if its wastes had been dealt row by row, under these foundations."""
    outlook = Outlook(Table(table.nexts), (Plan(open_mask(table.nexts), table.nexts),))
    for row in zip_longest(*table.wastes):
        for move, rank in zip(HAND_DOWN, row, strict=True):
            if rank:
                outlook = outlook.turned(rank).after(move)
    return outlook_from(outlook.table, values_of(outlook.plans))._replace(table=table)
