"""Calculation's solver."""

from collections.abc import Callable, Sequence
from statistics import fmean

from games.engine.deal import Deal
from games.engine.moves import Move
from games.engine.sight import Sight
from games.solvers.answers import Level, Proof, Review, Tip, Verdict
from games.solvers.base import Solver
from games.solvers.calculation.advice import advice_along
from games.solvers.calculation.outlook import Outlook
from games.solvers.calculation.review import review
from games.solvers.calculation.simple_player import GAMES_PLAYED, simple_games
from games.solvers.calculation.tip import tip
from games.solvers.calculation.whole_deal import decide

TRIAL_GAMES = 3  # most shuffles are turned down after one game


class CalculationSolver(Solver):
    tip_version = 2

    def tip(self, sight: Sight) -> Tip:
        return tip(sight)

    def solve(self, deal: Deal, *, par: bool = False, out_of_time: Callable[[], bool] = lambda: False) -> Verdict:
        return decide(_ranks(deal), out_of_time)

    def prove(self, deal: Deal) -> Proof | None:
        line = list(advice_along(Outlook(), _ranks(deal)))
        moves = tuple(advice.move for advice in line if advice.move)
        return Proof(moves, fewest=False) if line[-1].after.table.won else None

    def ease(self, deal: Deal) -> float:
        return fmean(simple_games(_ranks(deal)))

    def graded(self, deal: Deal, level: Level) -> tuple[Proof, float] | None:
        ease = self.ease_at(level, simple_games(_ranks(deal)), GAMES_PLAYED, TRIAL_GAMES)
        return (proof, ease) if ease is not None and (proof := self.prove(deal)) else None

    def review(self, deal: Deal, log: Sequence[Move]) -> Review:
        return review(deal, log)


def _ranks(deal: Deal) -> list[int]:
    return [card.rank for card in deal.stock]


CALCULATION = CalculationSolver()
