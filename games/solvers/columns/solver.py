"""The solver of the column games."""

from collections.abc import Callable

from games.engine.deal import Deal
from games.solvers.answers import Proof, Solvability
from games.solvers.base import Solver
from games.solvers.columns.board import board_for
from games.solvers.columns.review import review
from games.solvers.columns.search import Route, route_from, search
from games.solvers.columns.simple_player import GAMES_PLAYED, simple_games
from games.solvers.columns.tip import tip

MOST_STEPS = 200_000  # bounds the memory of `solve`, at about 2 KB a step
TIP_VERSION = 2
TRIAL_GAMES = 3
GRADED_STEPS = 1_000  # a daily or practice deal is won within these, so it is soon found and its first Tip is quick


class ColumnSolver(Solver):
    def solve(self, deal: Deal, *, par: bool = False, out_of_time: Callable[[], bool] = lambda: False) -> Solvability:
        board = board_for(deal.game)
        position = board.rules.opening(deal)
        state = board.state_of(position)
        route = Route.along(board, state, search(board, state, MOST_STEPS, out_of_time))
        return Solvability(route.wins, tuple(route.moves(board, position)) if route.wins else ())

    def prove(self, deal: Deal) -> Proof | None:
        board = board_for(deal.game)
        position = board.rules.opening(deal)
        route = route_from(board, position)
        return Proof(tuple(route.moves(board, position)), fewest=False) if route.wins else None

    def soon_won(self, deal: Deal) -> bool:
        board = board_for(deal.game)
        return bool(search(board, board.state_of(board.rules.opening(deal)), GRADED_STEPS).wins)


SOLVER = ColumnSolver(TIP_VERSION, tip, review, simple_games, GAMES_PLAYED, TRIAL_GAMES)
