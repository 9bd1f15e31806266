"""The best few plans for a table, carried from move to move. They follow whatever is played, by Tip or not."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from functools import lru_cache
from math import isqrt
from typing import NamedTuple

from games.engine.moves import Move
from games.solvers.budget import OutOfBudgetError, steps
from games.solvers.calculation.exact import any_plan
from games.solvers.calculation.features import UNIT
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.table import ROUTES, Table
from games.solvers.calculation.value import value

MOST_PLANS = 4
WORST_KEPT = 3 * UNIT // 2  # below the best plan's value
IN_DANGER = 3 * UNIT  # below these odds, 20 to 1, Tip thinks harder
SAFE, PLANS_WHEN_SAFE = 5 * UNIT, 2  # from these, 150 to 1, more thought is wasted
EXACT_STEPS = 1_500

Ranking = Sequence[tuple[int, Plan]]  # plans that can be carried out, with their values, the best first


class Outlook(NamedTuple):
    table: Table = Table()
    plans: tuple[Plan, ...] = (Plan(),)  # the best first; none if the game is lost or the search ran out
    worth: int = 0  # in log-odds, from the first card placed; it takes no account of a card in hand
    lost: bool = False

    def turned(self, rank: int) -> Outlook:
        return self._replace(table=self.table.turned(rank))


# What was worked out to choose a move is asked for again once it is made.
@lru_cache(64)
def follow(outlook: Outlook, move: Move) -> Outlook:
    """The outlook after a card move."""
    table, plans = outlook.table.after(move), outlook.plans
    if outlook.lost:
        return outlook._replace(table=table)
    if plans and move == plans[0].due():
        return Outlook(table, tuple(dict.fromkeys(plan.played_up(move) for plan in plans)), outlook.worth)
    return _improved(table, nearest_plans(outlook, move))


@lru_cache(16)
def nearest_plans(outlook: Outlook, move: Move) -> Ranking:
    """The plans after a card move that differ least from the outlook's."""
    plans, hand = outlook.plans, outlook.table.hand
    if ROUTES[move][0] is not None:
        return _ranking(plan.played_up(move) for plan in plans)
    relabelled = (*plans, *plans[0].swaps(hand)) if plans else ()
    return _ranking(placed for plan in relabelled for placed in plan.placed(hand, move))


def worth_of(ranking: Ranking) -> int:
    """A table with several good plans is better than its best alone. In integers, to be the same everywhere."""
    best = ranking[0][0]
    rivals = sum(UNIT**2 >> 3 * (best - worth) // UNIT for worth, _plan in ranking)
    return best + isqrt(isqrt(rivals * UNIT**2)) - UNIT


def _improved(table: Table, ranking: Ranking) -> Outlook:
    """Tries the best plan's swaps and, while in danger, those of a new best. With no plan at all, it searches."""
    if not ranking:
        try:
            found = any_plan(table, steps(EXACT_STEPS))
        except OutOfBudgetError:
            return Outlook(table, (), 0)
        if found is None:
            return Outlook(table, (), 0, lost=True)
        ranking = _ranking([found])
    swapped = None
    while ranking[0][1] is not swapped and ranking[0][0] < (IN_DANGER if swapped else SAFE):
        swapped, known = ranking[0][1], {plan for _worth, plan in ranking}
        ranking = sorted([*ranking, *_ranking(plan for plan in swapped.swaps() if plan not in known)], reverse=True)
    best = ranking[0][0]
    most = MOST_PLANS if best < SAFE else PLANS_WHEN_SAFE
    return Outlook(
        table, tuple(plan for worth, plan in ranking[:most] if best - worth <= WORST_KEPT), worth_of(ranking)
    )


def _ranking(plans: Iterable[Plan]) -> Ranking:
    return sorted([(worth, plan) for plan in set(plans) if (worth := value(plan)) is not None], reverse=True)
