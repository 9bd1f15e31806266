"""The outlook after the moves of a game. It depends on nothing else, so the cache changes no answer."""

from functools import lru_cache
from itertools import zip_longest

from games.engine.moves import TURN, Move
from games.engine.sight import Sight
from games.solvers.calculation.advice import advise
from games.solvers.calculation.outlook import Outlook, follow, nearest_plans
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.slots import Four, open_mask
from games.solvers.calculation.table import HAND_DOWN, Table, Wastes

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
    return before.turned(step) if isinstance(step, int) else follow(before, step)


def forget() -> None:
    """Empties every cache, as in a new process."""
    for cached in (outlook_after, _dealt, advise, follow, nearest_plans):
        cached.cache_clear()


def outlook_of(table: Table) -> Outlook:
    """For a table whose moves are not known."""
    return _dealt(table.nexts, table.wastes).turned(table.hand)


@lru_cache(16)
def _dealt(nexts: Four, wastes: Wastes) -> Outlook:
    """As if the wastes had been dealt row by row, under these foundations."""
    outlook = Outlook(Table(nexts), (Plan(open_mask(nexts), nexts),))
    for row in zip_longest(*wastes):
        for move, rank in zip(HAND_DOWN, row, strict=True):
            if rank:
                outlook = follow(outlook.turned(rank), move)
    return outlook
