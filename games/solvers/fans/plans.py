"""What to aim for in a layout: a win, or else the best cards to have up at the redeal or at the end."""

from contextlib import suppress
from dataclasses import dataclass

from games.solvers.budget import Budget, OutOfBudgetError, steps
from games.solvers.fans.chances import ceiling, chance
from games.solvers.fans.layout import Layout
from games.solvers.fans.masks import ALL
from games.solvers.fans.search import Builds, find_builds, outcomes, trimmed
from games.solvers.fans.stops import stops

DECIDING_STEPS = 1_000_000
WEIGHING_STEPS = 1_000  # for the best of a layout that cannot be won
TRIMMING_STEPS = 600


@dataclass(frozen=True, slots=True)
class Plan:
    wins: bool | None  # in this layout; None if the budget ran out
    goal: int  # the cards to have up
    builds: Builds
    chance: int  # to win the game, by this plan
    most_up: int  # the most cards that were seen to be possible, which can be more than the goal's
    thorough: bool = True  # every other goal was weighed

    def lean_builds(self, layout: Layout) -> Builds:
        return trimmed(layout, steps(TRIMMING_STEPS), self.builds, self.goal)


def best_plan(layout: Layout, redeals: int, deciding: Budget) -> Plan:
    """The best goal stays the best along the way to it, so asking again after each move follows one plan."""

    def worth(up: int) -> tuple[int, int, int]:
        return chance(up, redeals), up.bit_count(), up

    wins = None
    with suppress(OutOfBudgetError):
        if (win := find_builds(layout, deciding)) is not None:
            return Plan(True, ALL, win, chance(ALL, 0), ALL.bit_count())
        wins = False

    goal, most_up, thorough = layout.up, layout.up.bit_count(), False
    builds: Builds = ()
    weighing = steps(WEIGHING_STEPS)
    # The number of cards left decides how they lie, so one card fewer up can make the better redeal.
    ways = (
        stops(layout, weighing, lambda up: ceiling(up, redeals), lambda: chance(goal, redeals))
        if redeals
        else outcomes(layout, weighing)
    )
    with suppress(OutOfBudgetError):
        for up, way in ways:
            most_up = max(most_up, up.bit_count())
            if worth(up) > worth(goal):
                goal, builds = up, way
        thorough = True
    return Plan(goal == ALL or wins, goal, builds, chance(goal, redeals), most_up, thorough)
