"""Tip's choice: the move that leads to the best outlook."""

from functools import lru_cache
from typing import NamedTuple

from games.engine.moves import TURN, Move
from games.solvers.budget import OutOfBudgetError, steps
from games.solvers.calculation.exact import way_on
from games.solvers.calculation.features import UNIT
from games.solvers.calculation.outlook import EXACT_STEPS, Outlook, best_value
from games.solvers.calculation.table import ROUTES

WORTH_A_LOOK = UNIT  # how far below the best a move's first value may be
IN_DANGER = 3 * UNIT  # below this, Tip also thinks of sending a waste card up to a slot that it was not meant for
MOST_DETOURS = 2  # such cards in a row


class Advice(NamedTuple):
    move: Move | None  # None if the game is over, or no way on is known
    after: Outlook
    worth: int | None  # once the card in hand is placed; None if no plan is known
    lost: bool = False


@lru_cache(256)
def advise(outlook: Outlook) -> Advice:
    table = outlook.table
    if outlook.lost:
        return Advice(None, outlook, None, lost=True)
    if outlook.plans and (move := outlook.plans[0].due()):
        after = outlook.after(move)
        if not table.hand:
            return Advice(move, after, after.worth)
        if (worth := advise(after).worth) is not None:
            return Advice(move, after, worth)
    if not table.hand:
        return Advice(TURN if any(table.stock()) else None, outlook, outlook.worth if outlook.plans else None)
    return _placing(outlook, MOST_DETOURS) or _rescue(outlook)


def _placing(outlook: Outlook, detours: int) -> Advice | None:
    """The best move among those that the plans at hand allow."""
    firsts = {move: outlook.first_values(move) for move in outlook.table.hand_moves()}
    worths = {move: worth for move, values in firsts.items() if (worth := best_value(values)) is not None}
    least = max(worths.values(), default=0) - WORTH_A_LOOK
    afters = {move: outlook.after(move, firsts[move]) for move, worth in worths.items() if worth >= least}
    options = [Advice(move, after, after.worth) for move, after in afters.items() if not _bounces(move, after)]
    options = options or [Advice(move, after, after.worth) for move, after in afters.items()]
    if detours and all(option.after.worth < IN_DANGER for option in options):
        for move in outlook.table.waste_moves():
            values = outlook.first_values(move)
            if best_value(values) is not None and (then := _placing(after := outlook.after(move, values), detours - 1)):
                options.append(Advice(move, after, then.worth))
    return _best(options)


def _rescue(outlook: Outlook) -> Advice:
    """No plan at hand has a place for the card, so the exact search is asked."""
    try:
        way = way_on(outlook.table, (), steps(EXACT_STEPS))
    except OutOfBudgetError:
        return Advice(None, outlook, None)
    if way is None:
        return Advice(None, outlook, None, lost=True)
    afters = {move: outlook.after(move) for move in outlook.table.hand_moves()}
    if best := _best([Advice(move, after, after.worth) for move, after in afters.items() if after.plans]):
        return best
    after = outlook.after(way[0])
    return Advice(way[0], after, advise(after).worth)


def _bounces(move: Move, after: Outlook) -> bool:
    """Whether the card would go from the waste straight up, as it could have from the hand."""
    waste, plan = ROUTES[move][2], after.plans[0]
    return waste is not None and plan.labels[waste][-1] in plan.nexts


def _best(options: list[Advice]) -> Advice | None:
    return max(options, key=lambda option: option.worth or 0, default=None)
