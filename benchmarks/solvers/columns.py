"""Grandfather's Clock and Flower Garden: how often the solver runs out of time, and what following Tip wins."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.solvers.fan_deciding import decide, solve_row
from benchmarks.solvers.figures import share
from benchmarks.solvers.peer import ask_solvitaire
from benchmarks.solvers.referee import (
    MOST_MOVES,
    MOST_SECONDS,
    Refereed,
    cost_rows,
    first_tip_row,
    random_opening,
    referee,
)
from benchmarks.solvers.rows import Options, Row
from games.engine.deal import Deal
from games.engine.playthrough import replay
from games.solvers.columns.board import board_for
from games.solvers.columns.search import route_from

MOST_OWN_MOVES = 6
SOLVE_SECONDS = 3
DECIDED = 0.95
GARDEN_TIP_SECONDS = 0.25


def grandfathers_clock(options: Options) -> Iterator[Row]:
    slug, name = "grandfathers-clock", "Grandfather's Clock"
    yield from _tip_rows(options, slug, name, 200, MOST_SECONDS)
    decided = options.map(partial(decide, most_seconds=SOLVE_SECONDS), options.fresh_deals(slug, 1_000))
    yield solve_row(name, decided, SOLVE_SECONDS)


def flower_garden(options: Options) -> Iterator[Row]:
    return _tip_rows(options, "flower-garden", "Flower Garden", 100, GARDEN_TIP_SECONDS)


def deciding(options: Options) -> Iterator[Row]:
    deals = list(options.fresh_deals("flower-garden", 200))
    decided = options.map(partial(decide, most_seconds=SOLVE_SECONDS), deals)
    yield solve_row("Flower Garden", decided, SOLVE_SECONDS)
    ours = [each.winnable for each in decided]
    count, goal = len(deals) - ours.count(None), f"{DECIDED:.0%} in {SOLVE_SECONDS} s"
    yield Row("Flower Garden deals decided", goal, share(count, len(deals)), count >= DECIDED * len(deals))
    if options.solvitaire:
        theirs = options.map(partial(ask_solvitaire, options.solvitaire, most_seconds=SOLVE_SECONDS), deals)
        measured = f"{share(len(deals) - theirs.count(None), len(deals))}; {theirs.count(False)} lost"
        yield Row("decided by Solvitaire", "", measured)
        both = [one == other for one, other in zip(ours, theirs, strict=True) if None not in (one, other)]
        yield Row("verdicts that differ from its", "none", f"{both.count(False)} of {len(both)}", all(both))


def _tip_rows(options: Options, slug: str, name: str, tipped: int, most_seconds: float) -> Iterator[Row]:
    played = options.map(_from_own_moves, options.fresh_deals(slug, tipped))
    games = [game for _in_sight, game in played]
    promised = [game.won for in_sight, game in played if in_sight]
    endless = sum(len(game.tip_seconds) == MOST_MOVES for game in games)
    yield Row(
        f"Tip, {name}",
        "wins where it sees a win; no circles",
        f"won {sum(promised)} of {len(promised)}; {share(sum(game.won for game in games), len(games))} in all;"
        f" {sum(game.said_lost for game in games)} proven lost; {endless} circled",
        all(promised) and not endless,
    )
    yield from cost_rows(name, games, most_seconds)
    yield first_tip_row(name, games)


def _from_own_moves(deal: Deal) -> tuple[bool | None, Refereed]:
    opening = random_opening(deal, MOST_OWN_MOVES)
    game = replace(referee(deal, opening), moves=())
    return route_from(board_for(deal.game), replay(deal, opening).position).wins, game
