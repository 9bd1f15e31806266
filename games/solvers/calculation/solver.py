"""The solver of Calculation, and its search of a deal whose stock is known."""

from collections.abc import Callable, Sequence
from heapq import nlargest
from itertools import product
from statistics import fmean

from games.engine.deal import Deal
from games.engine.moves import TURN, Move
from games.engine.sight import Sight
from games.solvers.answers import Level, Proof, Review, Solvability, Tip
from games.solvers.base import Solver
from games.solvers.budget import Budget, OutOfBudgetError, steps
from games.solvers.calculation.advice import Outlook, advice_along
from games.solvers.calculation.exact import any_plan, way_on
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.review import review
from games.solvers.calculation.simple_player import GAMES_PLAYED, simple_games
from games.solvers.calculation.table import RankTable
from games.solvers.calculation.tip import tip
from games.solvers.calculation.value import value

TRIAL_GAMES = 3  # most shuffles are turned down after one game

WIDTHS = (1, 8, 64, 512, 4_096)
EXHAUSTIVE_STEPS = 500_000  # bounds the memory of the last search


class CalculationSolver(Solver):
    tip_version = 2

    def tip(self, sight: Sight) -> Tip:
        return tip(sight)

    def solve(self, deal: Deal, *, par: bool = False, out_of_time: Callable[[], bool] = lambda: False) -> Solvability:
        return decide(_ranks(deal), out_of_time)

    def prove(self, deal: Deal) -> Proof | None:
        advices = list(advice_along(Outlook(), _ranks(deal)))
        moves = tuple(advice.move for advice in advices if advice.move)
        return Proof(moves, fewest=False) if advices[-1].after.table.won else None

    def ease(self, deal: Deal) -> float:
        return fmean(simple_games(_ranks(deal)))

    def graded(self, deal: Deal, level: Level) -> tuple[Proof, float] | None:
        ease = self.ease_at(level, simple_games(_ranks(deal)), GAMES_PLAYED, TRIAL_GAMES)
        return (proof, ease) if ease is not None and (proof := self.prove(deal)) else None

    def review(self, deal: Deal, log: Sequence[Move]) -> Review:
        return review(deal, log)


def _ranks(deal: Deal) -> list[int]:
    return [card.rank for card in deal.stock]


def decide(stock: Sequence[int], out_of_time: Callable[[], bool]) -> Solvability:
    """Ever wider beams find nearly every win. Only the exhaustive search after them may say that there is none."""
    spent = steps(EXHAUSTIVE_STEPS)
    try:
        for width in WIDTHS:
            if moves := _beam(stock, width, out_of_time):
                return Solvability(True, moves)
        way = way_on(RankTable(), stock, lambda: spent() or out_of_time())
    except OutOfBudgetError:
        return Solvability(None)
    return Solvability(False) if way is None else Solvability(True, _finished(way, stock))


def _beam(stock: Sequence[int], width: int, budget: Budget) -> tuple[Move, ...] | None:
    ways: dict[Plan, tuple[Move, ...]] = {Plan(): ()}
    for rank in stock:
        reached = {}
        for plan, moves in ways.items():
            if budget():
                raise OutOfBudgetError
            hand_moves = plan.table(rank).hand_moves()
            for relabelled, move in product((plan, *plan.swaps(rank)), hand_moves):
                for placed in relabelled.placed(rank, move):
                    if (worth := value(placed)) is not None:
                        settled, followers = placed.settled()
                        reached[settled] = worth, (*moves, TURN, move, *followers)
        ways = {plan: moves for plan, (_worth, moves) in nlargest(width, reached.items(), key=lambda item: item[1][0])}
    return next(iter(ways.values()), None)


def _finished(way: Sequence[Move], stock: Sequence[int]) -> tuple[Move, ...]:
    """With the stock used up, a plan is a win: its cards only have to go up."""
    table, ranks = RankTable(), iter(stock)
    for move in way:
        table = table.turned(next(ranks)) if move == TURN else table.after(move)
    plan = any_plan(table, lambda: False)
    assert plan is not None
    return (*way, *plan.settled()[1])


SOLVER = CalculationSolver()
