"""Tip in the fan games, and the chances that their reviews state."""

from collections.abc import Iterator
from dataclasses import replace

from benchmarks.solvers.calibration import calibration_row
from benchmarks.solvers.referee import Refereed, cost_rows, first_tip_row, random_opening, referee, win_row
from benchmarks.solvers.rows import Options, Row
from games.engine.deal import Deal
from games.engine.moves import REDEAL
from games.engine.playthrough import replay
from games.solvers.budget import steps
from games.solvers.fans.layout import Layout
from games.solvers.fans.plans import CERTAIN, DECIDING_STEPS
from games.solvers.fans.review import moments_of
from games.solvers.fans.search import find_builds

MOST_OWN_MOVES = 8


def fan(options: Options) -> Iterator[Row]:
    played = options.map(_from_own_moves, options.fresh_deals("fan", 3_000))
    won = [game.won for winnable, game in played if winnable]
    said = [game.said_lost and len(game.tip_seconds) == 1 for winnable, game in played if not winnable]
    yield Row(
        "Tip, The Fan",
        "wins every position that can be won, and says so when none can",
        f"won {sum(won):,} of {len(won):,}; said so at once in {sum(said):,} of {len(said):,}",
        all(won) and all(said),
    )
    games = [game for _winnable, game in played]
    yield from cost_rows("The Fan", games)
    yield first_tip_row("The Fan", games)


def la_belle_lucie(options: Options) -> Iterator[Row]:
    return _with_redeals(options, "la-belle-lucie", "La Belle Lucie", 0.20)


def trefoil(options: Options) -> Iterator[Row]:
    return _with_redeals(options, "trefoil", "Trefoil", 0.22)


def _from_own_moves(deal: Deal) -> tuple[bool, Refereed]:
    opening = random_opening(deal, MOST_OWN_MOVES)
    winnable = find_builds(Layout.of(replay(deal, opening).position), steps(DECIDING_STEPS)) is not None
    return winnable, replace(referee(deal, opening), moves=())


def _with_redeals(options: Options, slug: str, name: str, goal: float) -> Iterator[Row]:
    played = options.map(_with_forecasts, options.fresh_deals(slug, 20_000))
    games = [game for game, _chances in played]
    yield win_row(name, games, goal)
    yield from cost_rows(name, games)
    yield first_tip_row(name, games)
    for layout, which in enumerate(("first", "second")):
        forecasts = [(chances[layout], game.won) for game, chances in played if len(chances) > layout]
        yield calibration_row(f"{name}, {which} layout", forecasts)


def _with_forecasts(deal: Deal) -> tuple[Refereed, list[float]]:
    """The game, and the chance that its review states at the start of each layout that ended in a redeal."""
    game = referee(deal)
    starts = [0, *(at + 1 for at, move in enumerate(game.moves) if move == REDEAL)][:-1]
    moments = (moments_of([replay(deal, game.moves[:at]).position], ())[0] for at in starts)
    return replace(game, moves=()), [moment.plan.chance / CERTAIN for moment in moments]
