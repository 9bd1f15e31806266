"""What to aim for in a layout: a win, or else the best cards to have up at the redeal or at the end.

The chance to win on redealing is learned, by `scripts/train_redeals.py`. A redeal shuffles all that is left and the
suits are alike, so it depends only on the sorted heights of the foundations. The games that redeal share the tables.
"""

import json
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path

from games.engine.cards import KING, SUITS
from games.solvers.budget import Budget, OutOfBudgetError, steps
from games.solvers.fans.layout import ALL, Layout, heights_of
from games.solvers.fans.search import Builds, find_builds, outcomes, stops, trimmed

CERTAIN = 10_000  # chances are counted in parts of this
TABLES_FILE = Path(__file__).with_name("chances.json")
SORTED_HEIGHTS = tuple(combinations_with_replacement(range(KING + 1), len(SUITS)))

_Table = dict[tuple[int, ...], int]

DECIDING_STEPS = 1_000_000
WEIGHING_STEPS = 1_000  # for the best of a layout that cannot be won
TRIMMING_STEPS = 600


def chance(up: int, redeals: int) -> int:
    """The chance to win for a player who stops with these cards up and so many redeals left."""
    if not redeals:
        return CERTAIN if up == ALL else 0
    return _table(redeals)[tuple(sorted(heights_of(up)))]


def ceiling(up: int, redeals: int) -> int:
    """The best chance with these cards up or only some of them."""
    return _ceilings(redeals)[tuple(sorted(heights_of(up)))]


@cache
def _table(redeals: int) -> _Table:
    return dict(zip(SORTED_HEIGHTS, json.loads(TABLES_FILE.read_text())[redeals - 1], strict=True))


@cache
def _ceilings(redeals: int) -> _Table:
    best: _Table = {}
    for heights, own in _table(redeals).items():
        lower = ((*heights[:suit], height - 1, *heights[suit + 1 :]) for suit, height in enumerate(heights))
        best[heights] = max(own, *(best.get(fewer, 0) for fewer in lower))
    return best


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
