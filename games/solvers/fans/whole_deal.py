"""A deal with its redeals known."""

from games.engine.deal import Deal, split
from games.engine.moves import REDEAL, Move
from games.engine.rules.fans import FAN_SIZE
from games.solvers.budget import Budget, steps
from games.solvers.fans.layout import Layout
from games.solvers.fans.lines import moves_of
from games.solvers.fans.masks import BIT
from games.solvers.fans.plans import DECIDING_STEPS, best_plan
from games.solvers.fans.search import find_builds
from games.solvers.fans.stops import stops


def layout_of(deal: Deal, redealt: int, up: int) -> Layout:
    """The table after so many redeals, of which the last was made with these cards up."""
    if not redealt:
        return Layout(deal.game, deal.fans)
    return Layout(deal.game, split([card for card in deal.redeals[redealt - 1] if not BIT[card] & up], FAN_SIZE))


def winning_moves(deal: Deal, budget: Budget) -> tuple[Move, ...] | None:
    """A win, if there is any. Each card held back gives another layout, so every set that can be got up is tried."""
    lost = set[tuple[int, int]]()

    def win_from(redealt: int, up: int) -> tuple[Move, ...] | None:
        layout = layout_of(deal, redealt, up)
        if (builds := find_builds(layout, budget)) is not None:
            return tuple(moves_of(layout, builds))
        if redealt < len(deal.redeals):
            for goal, builds in stops(layout, budget, int.bit_count):
                if (redealt + 1, goal) not in lost and (rest := win_from(redealt + 1, goal)):
                    return (*moves_of(layout, builds, goal), REDEAL, *rest)
        lost.add((redealt, up))
        return None

    return win_from(0, 0)


def best_plans_win(deal: Deal) -> bool:
    """Whether Tip's plans come out, without the cost of asking for each move."""
    up = 0
    for redealt in range(len(deal.redeals) + 1):
        plan = best_plan(layout_of(deal, redealt, up), len(deal.redeals) - redealt, steps(DECIDING_STEPS))
        if plan.wins:
            return True
        up = plan.goal
    return False
