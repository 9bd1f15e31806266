"""Whether the house players come in their order, on dailies of the levels that the week calls for."""

from collections.abc import Iterator
from datetime import timedelta
from statistics import fmean

from benchmarks.solvers.rows import Options, Row
from games.engine.catalog import GAMES, practice_deal
from games.solvers.house import house_games
from games.solvers.practice import practice_numbers
from games.solvers.week import FIRST_DAY, planned_level
from leaderboards.scoring import key_of


def order(options: Options) -> Iterator[Row]:
    """The graded practice deals stand in for dailies, which are found by the same tests."""
    for game, rules in GAMES.items():
        days = []
        for passed in range(options.count(84)):
            numbers = practice_numbers(game, planned_level(game, FIRST_DAY + timedelta(days=passed), list(GAMES)))
            days.append(
                [played.score for played in house_games(practice_deal(game, numbers[-1 - passed % len(numbers)]))]
            )
        in_order = fmean(key_of(tip) < key_of(steady) < key_of(beginner) for tip, steady, beginner in days)
        cards = ", ".join(f"{fmean(score.cards_up for score in scores):.0f}" for scores in zip(*days, strict=True))
        measured = f"{in_order:.0%} of {len(days)} days; cards up: {cards}"
        yield Row(f"Tip, Steady and Beginner in that order, {rules.name}", "most days", measured)
