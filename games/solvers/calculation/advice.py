"""Tip's choice: the move that leads to the best outlook."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from games.engine.moves import TURN, Move
from games.solvers.budget import OutOfBudgetError, steps
from games.solvers.calculation.exact import way_on
from games.solvers.calculation.features import UNIT
from games.solvers.calculation.outlook import EXACT_STEPS, IN_DANGER, Outlook, follow, nearest_plans, worth_of
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.table import ROUTES

# How far below the best a move may seem at first, and still be followed up.
WORTH_A_LOOK, WORTH_A_LOOK_IN_DANGER = UNIT // 4, UNIT
MOST_DETOURS = 2  # waste cards in a row that may go up to slots they were not meant for, when in danger


class Advice(NamedTuple):
    move: Move | None  # None if the game is over, or no way on is known
    after: Outlook  # a turn leaves it as it was
    worth: int | None  # once the card in hand is placed; None if no plan is known
    lost: bool = False


@lru_cache(64)
def advise(outlook: Outlook) -> Advice:
    table = outlook.table
    if outlook.lost:
        return Advice(None, outlook, None, lost=True)
    if outlook.plans and (move := outlook.plans[0].due()):
        after = follow(outlook, move)
        if (worth := advise(after).worth if table.hand else after.worth) is not None:
            return Advice(move, after, worth)
    if not table.hand:
        return Advice(TURN if any(table.stock()) else None, outlook, outlook.worth if outlook.plans else None)
    return _placing(outlook, MOST_DETOURS) or _rescue(outlook)


def advice_along(outlook: Outlook, stock: Iterable[int]) -> Iterator[Advice]:
    """Tip's game from here, up to the first advice without a move. It is shown a card only when it turns it."""
    ranks = iter(stock)
    while (advice := advise(outlook)).move:
        yield advice
        outlook = outlook.turned(next(ranks)) if advice.move == TURN else advice.after
    yield advice


def _placing(outlook: Outlook, detours: int) -> Advice | None:
    """The best move among those that the plans at hand allow."""
    rankings = {move: nearest_plans(outlook, move) for move in outlook.table.hand_moves()}
    worths = {move: worth_of(found) for move, found in rankings.items() if found and not _bounces(move, found[0][1])}
    best = max(worths.values(), default=0)
    least = best - (WORTH_A_LOOK_IN_DANGER if best < IN_DANGER else WORTH_A_LOOK)
    options = _placings(outlook, [move for move, worth in worths.items() if worth >= least])
    if detours and best < IN_DANGER:
        for move in outlook.table.waste_moves():
            if nearest_plans(outlook, move) and (then := _placing(after := follow(outlook, move), detours - 1)):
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
    if best := _best(_placings(outlook, outlook.table.hand_moves())):
        return best
    after = follow(outlook, way[0])
    return Advice(way[0], after, advise(after).worth)


def _placings(outlook: Outlook, moves: Iterable[Move]) -> list[Advice]:
    return [Advice(move, after, after.worth) for move in moves if (after := follow(outlook, move)).plans]


def _bounces(move: Move, plan: Plan) -> bool:
    """Whether the card would go from the waste straight up, as it could have from the hand."""
    waste = ROUTES[move][2]
    return waste is not None and plan.labels[waste][-1] in plan.nexts


def _best(options: list[Advice]) -> Advice | None:
    return max(options, key=lambda option: option.worth or 0, default=None)
