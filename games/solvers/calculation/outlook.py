"""The best few plans for a table, carried from move to move. They follow whatever is played, by Tip or not."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import isqrt
from typing import NamedTuple

from games.engine.moves import Move
from games.solvers.budget import OutOfBudgetError, steps
from games.solvers.calculation.exact import any_plan
from games.solvers.calculation.features import UNIT
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.table import ROUTES, Table
from games.solvers.calculation.value import value

MOST_PLANS = 12
WORST_KEPT = 3 * UNIT  # below the best plan's value
EXACT_STEPS = 1_500

Values = dict[Plan, int | None]


class Outlook(NamedTuple):
    table: Table = Table()
    plans: tuple[Plan, ...] = (Plan(),)  # the best first; none if the game is lost or the search ran out
    worth: int = value(Plan()) or 0  # in log-odds; it takes no account of a card in hand
    lost: bool = False

    def turned(self, rank: int) -> Outlook:
        return self._replace(table=self.table.turned(rank))

    def after(self, move: Move, values: Values | None = None) -> Outlook:
        """After a card move. `values` are its `first_values`, if the caller has them."""
        table = self.table.after(move)
        if self.lost:
            return self._replace(table=table)
        if self.plans and move == self.plans[0].due():
            return Outlook(table, tuple(dict.fromkeys(plan.played_up(move) for plan in self.plans)), self.worth)
        return outlook_from(table, self.first_values(move) if values is None else values)

    def first_values(self, move: Move) -> Values:
        """The nearest plans that allow this move."""
        if ROUTES[move][0] is not None:
            return values_of(plan.played_up(move) for plan in self.plans)
        hand = self.table.hand
        plans = (*self.plans, *self.plans[0].swaps(hand)) if self.plans else ()
        return values_of(placed for plan in plans for placed in plan.placed(hand, move))


def values_of(plans: Iterable[Plan]) -> Values:
    return {plan: value(plan) for plan in dict.fromkeys(plans)}


def best_value(values: Mapping[Plan, int | None]) -> int | None:
    return max((worth for worth in values.values() if worth is not None), default=None)


def outlook_from(table: Table, values: Values) -> Outlook:
    """Swaps labels in the best plan for as long as that gives a better one. With none to start from, it searches."""
    if best_value(values) is None:
        try:
            found = any_plan(table, steps(EXACT_STEPS))
        except OutOfBudgetError:
            return Outlook(table, (), 0)
        if found is None:
            return Outlook(table, (), 0, lost=True)
        values = values_of([found])
    ranked, climbed = _ranked(values), None
    while ranked[0][1] != climbed:
        climbed = ranked[0][1]
        values |= values_of(plan for plan in climbed.swaps() if plan not in values)
        ranked = _ranked(values)
    best = ranked[0][0]
    kept = tuple(plan for worth, plan in ranked[:MOST_PLANS] if best - worth <= WORST_KEPT)
    return Outlook(table, kept, best + _for_choice(best - worth for worth, _plan in ranked))


def _ranked(values: Values) -> list[tuple[int, Plan]]:
    return sorted([(worth, plan) for plan, worth in values.items() if worth is not None], reverse=True)


def _for_choice(shortfalls: Iterable[int]) -> int:
    """A table with several good plans is better than its best alone. In integers, to be the same everywhere."""
    rivals = sum(UNIT * UNIT >> 3 * shortfall // UNIT for shortfall in shortfalls)
    return isqrt(isqrt(rivals * UNIT * UNIT)) - UNIT
