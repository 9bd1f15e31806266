"""Deciding a deal whose stock is known."""

from collections.abc import Callable, Sequence
from heapq import nlargest
from itertools import product

from games.engine.moves import TURN, Move
from games.solvers.answers import Verdict
from games.solvers.budget import Budget, OutOfBudgetError, steps
from games.solvers.calculation.exact import any_plan, way_on
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.table import Table
from games.solvers.calculation.value import value

WIDTHS = (1, 8, 64, 512, 4_096)
EXHAUSTIVE_STEPS = 500_000  # bounds the memory of the last search


def decide(stock: Sequence[int], out_of_time: Callable[[], bool]) -> Verdict:
    """Ever wider beams find nearly every win. Only the exhaustive search after them may say that there is none."""
    spent = steps(EXHAUSTIVE_STEPS)
    try:
        for width in WIDTHS:
            if moves := _beam(stock, width, out_of_time):
                return Verdict(True, moves)
        way = way_on(Table(), stock, lambda: spent() or out_of_time())
    except OutOfBudgetError:
        return Verdict(None)
    return Verdict(False) if way is None else Verdict(True, _finished(way, stock))


def _beam(stock: Sequence[int], width: int, budget: Budget) -> tuple[Move, ...] | None:
    lines: dict[Plan, tuple[Move, ...]] = {Plan(): ()}
    for rank in stock:
        reached = {}
        for plan, moves in lines.items():
            if budget():
                raise OutOfBudgetError
            hand_moves = plan.table(rank).hand_moves()
            for relabelled, move in product((plan, *plan.swaps(rank)), hand_moves):
                for placed in relabelled.placed(rank, move):
                    if (worth := value(placed)) is not None:
                        settled, followers = placed.settled()
                        reached[settled] = worth, (*moves, TURN, move, *followers)
        lines = {plan: moves for plan, (_worth, moves) in nlargest(width, reached.items(), key=lambda item: item[1][0])}
    return next(iter(lines.values()), None)


def _finished(way: Sequence[Move], stock: Sequence[int]) -> tuple[Move, ...]:
    """With the stock used up, a plan is a win: its cards only have to go up."""
    table, ranks = Table(), iter(stock)
    for move in way:
        table = table.turned(next(ranks)) if move == TURN else table.after(move)
    plan = any_plan(table, lambda: False)
    assert plan is not None
    return (*way, *plan.settled()[1])
