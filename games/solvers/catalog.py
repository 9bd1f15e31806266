"""Each game's solver."""

from functools import cache
from importlib import import_module

from games.solvers.base import Solver

# Named, not imported, so that a process loads only the tables of the games that it is asked about.
_SOLVERS = {
    "calculation": "calculation.solver:CALCULATION",
    "fan": "fans.solver:FAN",
    "trefoil": "fans.solver:TREFOIL",
    "la-belle-lucie": "fans.solver:LA_BELLE_LUCIE",
    "grandfathers-clock": "columns.solver:GRANDFATHERS_CLOCK",
    "flower-garden": "columns.solver:FLOWER_GARDEN",
}


@cache
def solver_for(game: str) -> Solver:
    module, _colon, name = _SOLVERS[game].partition(":")
    solver: Solver = getattr(import_module(f"games.solvers.{module}"), name)
    return solver
