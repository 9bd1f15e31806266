"""The solver of the fan games."""

from collections.abc import Callable

from games.engine.deal import Deal
from games.engine.playthrough import Playthrough
from games.solvers.answers import Level, Proof, Solvability
from games.solvers.base import Solver
from games.solvers.budget import OutOfBudgetError, steps
from games.solvers.fans.layout import Layout
from games.solvers.fans.review import review
from games.solvers.fans.search import moves_of
from games.solvers.fans.simple_player import GAMES_PLAYED, simple_games
from games.solvers.fans.tip import tip
from games.solvers.fans.whole_deal import best_plans_win, fewest_builds, most_cards_win, winning_moves

TIP_VERSION = 1
PAR_STEPS = 1_000_000


class FanSolver(Solver):
    def solve(self, deal: Deal, *, par: bool = False, out_of_time: Callable[[], bool] = lambda: False) -> Solvability:
        try:
            if par and not deal.redeals:
                layout = Layout(deal.game, deal.fans)
                builds = fewest_builds(layout, out_of_time)
                moves = None if builds is None else tuple(moves_of(layout, builds))
            else:
                moves = winning_moves(deal, out_of_time)
        except OutOfBudgetError:
            return Solvability(None)
        return Solvability(True, moves) if moves else Solvability(False)

    def prove(self, deal: Deal) -> Proof | None:
        if not deal.redeals:
            verdict = self.solve(deal, par=True, out_of_time=steps(PAR_STEPS))
            return Proof(verdict.moves, fewest=True) if verdict.winnable else None
        if not _rewards_skill(deal):
            return None
        game = Playthrough.start(deal)
        while (advice := tip(game.sight())).move and not advice.lost:
            game = game.extended([advice.move])
        return Proof(game.standing, fewest=False) if game.won else None

    def graded(self, deal: Deal, level: Level) -> tuple[Proof, float] | None:
        return super().graded(deal, level) if _rewards_skill(deal) else None


def _rewards_skill(deal: Deal) -> bool:
    """Tip alone may win by luck, after holding a card back."""
    return most_cards_win(deal) and best_plans_win(deal)


SOLVER = FanSolver(TIP_VERSION, tip, review, simple_games, GAMES_PLAYED)
