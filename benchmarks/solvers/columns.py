"""Grandfather's Clock and Flower Garden: how often the solver runs out of time, and what following Tip wins."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from benchmarks.solvers.fan_deciding import decide, solve_row
from benchmarks.solvers.figures import share
from benchmarks.solvers.referee import MOST_MOVES, Refereed, cost_rows, first_tip_row, random_opening, referee
from benchmarks.solvers.rows import Options, Row
from games.engine.deal import Deal
from games.engine.playthrough import replay
from games.solvers.columns.board import board_for
from games.solvers.columns.search import route_from

MOST_OWN_MOVES = 6
SOLVE_SECONDS = 5


def grandfathers_clock(options: Options) -> Iterator[Row]:
    return _rows(options, "grandfathers-clock", "Grandfather's Clock", tipped=200, solved=1_000)


def flower_garden(options: Options) -> Iterator[Row]:
    return _rows(options, "flower-garden", "Flower Garden", tipped=50, solved=200)


def _rows(options: Options, slug: str, name: str, tipped: int, solved: int) -> Iterator[Row]:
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
    yield from cost_rows(name, games)
    yield first_tip_row(name, games)
    decided = options.map(partial(decide, most_seconds=SOLVE_SECONDS), options.fresh_deals(slug, solved))
    yield solve_row(name, decided, SOLVE_SECONDS)


def _from_own_moves(deal: Deal) -> tuple[bool | None, Refereed]:
    opening = random_opening(deal, MOST_OWN_MOVES)
    game = replace(referee(deal, opening), moves=())
    return route_from(board_for(deal.game), replay(deal, opening).position).wins, game
