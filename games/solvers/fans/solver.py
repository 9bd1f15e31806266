"""The solver of the fan games."""

from collections.abc import Callable, Sequence
from statistics import fmean

from games.engine.deal import Deal
from games.engine.moves import Move
from games.engine.playthrough import Playthrough
from games.engine.sight import Sight
from games.solvers.answers import Proof, Review, Tip, Verdict
from games.solvers.base import Solver
from games.solvers.fans.budget import OutOfBudgetError, steps, unlimited
from games.solvers.fans.layout import Layout
from games.solvers.fans.lines import moves_of
from games.solvers.fans.masks import ALL
from games.solvers.fans.par import fewest_builds
from games.solvers.fans.search import find_builds, outcomes
from games.solvers.fans.simple_player import simple_games
from games.solvers.fans.tip import tip
from games.solvers.fans.whole_deal import layout_of


class FanSolver(Solver):
    tip_version = 1

    def tip(self, sight: Sight) -> Tip:
        return tip(sight)

    def solve(self, deal: Deal, *, par: bool = False, out_of_time: Callable[[], bool] = lambda: False) -> Verdict:
        layout = Layout(deal.game, deal.fans)
        try:
            builds = (fewest_builds if par else find_builds)(layout, out_of_time)
        except OutOfBudgetError:
            return Verdict(None)
        if builds is not None:
            return Verdict(True, tuple(moves_of(layout, builds)))
        return Verdict(None if deal.redeals else False)

    def prove(self, deal: Deal) -> Proof | None:
        if not deal.redeals:
            verdict = self.solve(deal, par=True, out_of_time=steps(200_000))
            return Proof(verdict.moves, fewest=True) if verdict.winnable else None
        up = 0
        for redealt in range(len(deal.redeals) + 1):
            up = max(outcomes(layout_of(deal, redealt, up), unlimited), key=lambda up: (up.bit_count(), up))
        if up != ALL:
            return None
        game = Playthrough.start(deal)
        while not game.won:
            game = game.extended([tip(game.sight()).move])
        return Proof(game.standing, fewest=False)

    def ease(self, deal: Deal) -> float:
        return fmean(simple_games(deal))

    def review(self, deal: Deal, log: Sequence[Move]) -> Review:
        return Review(None, None)


FAN = TREFOIL = LA_BELLE_LUCIE = FanSolver()
