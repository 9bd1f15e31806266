"""Each game's solver."""

from functools import cache
from importlib import import_module

from games.engine.catalog import GAMES
from games.solvers.base import Solver


@cache
def solver_for(game: str) -> Solver:
    """Imported when it is asked for, so that a process loads only the tables of the games that it works on."""
    solver: Solver = import_module(f"games.solvers.{GAMES[game].family}.solver").SOLVER
    return solver
