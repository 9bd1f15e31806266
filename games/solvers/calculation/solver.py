"""The solver of Calculation, and its search of a deal whose stock is known."""

from collections.abc import Callable, Iterator, Sequence
from heapq import nlargest
from itertools import product
from random import Random

from games.engine.deal import Deal
from games.engine.moves import TURN, Move
from games.engine.position import Position
from games.solvers.amateurs import beginner
from games.solvers.answers import Proof, Solvability
from games.solvers.base import Solver
from games.solvers.budget import Budget, OutOfBudgetError, steps
from games.solvers.calculation.advice import Outlook, advice_along
from games.solvers.calculation.exact import any_plan, way_on
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.review import review
from games.solvers.calculation.simple_player import simple_move, wins
from games.solvers.calculation.table import RankTable, ranks_of
from games.solvers.calculation.tip import tip
from games.solvers.calculation.value import value

TIP_VERSION = 2
GAMES_PLAYED = 40
TRIAL_GAMES = 3  # most shuffles are turned down after one game
STEADY_SLIPS = 0.3  # of its moves are a beginner's, or it would often match Tip on an easy deal

WIDTHS = (1, 8, 64, 512, 4_096)
EXHAUSTIVE_STEPS = 500_000  # bounds the memory of the last search


class CalculationSolver(Solver):
    def solve(self, deal: Deal, *, par: bool = False, out_of_time: Callable[[], bool] = lambda: False) -> Solvability:
        return decide(ranks_of(deal.stock), out_of_time)

    def prove(self, deal: Deal) -> Proof | None:
        advices = list(advice_along(Outlook(), ranks_of(deal.stock)))
        moves = tuple(advice.move for advice in advices if advice.move)
        return Proof(moves, fewest=False) if advices[-1].after.table.won else None

    def steady(self, position: Position, chance: Random) -> Sequence[Move]:
        if chance.random() < STEADY_SLIPS:
            return beginner(position, chance)
        move = simple_move(RankTable.of(position), chance.random)
        return [move] if move else [TURN] * bool(position.stock)


def _simple_games(deal: Deal) -> Iterator[bool]:
    """Whether each game is won. The whims are seeded by the deal, so its grade never changes."""
    stock = ranks_of(deal.stock)
    whim = Random(bytes(stock)).random
    return (wins(stock, whim) for _game in range(GAMES_PLAYED))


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


SOLVER = CalculationSolver(TIP_VERSION, tip, review, _simple_games, GAMES_PLAYED, TRIAL_GAMES)
