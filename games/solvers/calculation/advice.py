"""Tip's choice: the move that leads to the best outlook.

An *outlook* is the best few plans for a table, carried from move to move. They follow whatever is played, by Tip
or not.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from itertools import zip_longest
from math import isqrt
from typing import NamedTuple

from games.engine.moves import TURN, Move
from games.engine.sight import Sight
from games.solvers.budget import OutOfBudgetError, steps
from games.solvers.calculation.exact import any_plan, way_on
from games.solvers.calculation.features import UNIT
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.table import HAND_DOWN, ROUTES, Four, RankTable, Wastes, open_mask
from games.solvers.calculation.value import value

MOST_PLANS = 4
WORST_KEPT = 3 * UNIT // 2  # below the best plan's value
IN_DANGER = 3 * UNIT  # below these odds, 20 to 1, Tip thinks harder
SAFE, PLANS_WHEN_SAFE = 5 * UNIT, 2  # from these, 150 to 1, more thought is wasted
EXACT_STEPS = 1_500

Ranking = Sequence[tuple[int, Plan]]  # plans that can be carried out, with their values, the best first

# How far below the best a move may seem at first, and still be followed up.
WORTH_A_LOOK, WORTH_A_LOOK_IN_DANGER = UNIT // 4, UNIT
MOST_DETOURS = 2  # waste cards in a row that may go up to slots they were not meant for, when in danger

Step = Move | int  # a card move, or the rank that a turn showed
Trail = tuple[Step, ...]

CACHED_OUTLOOKS = 4_096  # about 30 whole games


class Outlook(NamedTuple):
    table: RankTable = RankTable()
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


def _improved(table: RankTable, ranking: Ranking) -> Outlook:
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


def trail_of(sight: Sight) -> Trail:
    cards = iter(sight.turned)
    return tuple([next(cards).rank if move == TURN else move for move in sight.moves])


@lru_cache(CACHED_OUTLOOKS)
def outlook_after(trail: Trail) -> Outlook:
    """It depends on nothing but the moves, so the cache changes no answer."""
    if not trail:
        return Outlook()
    before, step = outlook_after(trail[:-1]), trail[-1]
    return before.turned(step) if isinstance(step, int) else follow(before, step)


def outlook_of(table: RankTable) -> Outlook:
    """For a table whose moves are not known."""
    return _dealt(table.nexts, table.wastes).turned(table.hand)


@lru_cache(16)
def _dealt(nexts: Four, wastes: Wastes) -> Outlook:
    """As if the wastes had been dealt row by row, under these foundations."""
    outlook = Outlook(RankTable(nexts), (Plan(open_mask(nexts), nexts),))
    for row in zip_longest(*wastes):
        for move, rank in zip(HAND_DOWN, row, strict=True):
            if rank:
                outlook = follow(outlook.turned(rank), move)
    return outlook
