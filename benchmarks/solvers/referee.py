"""Plays Tip's moves. The referee keeps the deal, and Tip is shown only what a player sees."""

import resource
import sys
from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from random import Random
from time import process_time

from benchmarks.solvers.figures import percentile, share, tail
from benchmarks.solvers.rows import Row
from games.engine.deal import Deal
from games.engine.moves import Move
from games.engine.playthrough import replay
from games.solvers import jobs

MOST_MOVES = 1_000
MOST_SECONDS, MOST_MEGABYTES = 0.05, 100


@dataclass(frozen=True, slots=True)
class Refereed:
    won: bool
    tip_seconds: Sequence[float]  # CPU time, in an array so that the record adds little to `megabytes`
    moves: tuple[Move, ...]
    said_lost: bool
    megabytes: float  # the most that the process has held so far


def referee(deal: Deal, opening: Sequence[Move] = ()) -> Refereed:
    """Follows Tip from after the player's own `opening`, until the game is won or Tip gives it up."""
    game, seconds, said_lost = replay(deal, opening), list[float](), False
    while not game.won and len(seconds) < MOST_MOVES:
        sight, started = game.sight(), process_time()
        tip = jobs.tip(sight)
        seconds.append(process_time() - started)
        if (said_lost := tip.lost) or tip.move is None:
            break
        game = game.extended([tip.move])
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    return Refereed(game.won, array("d", seconds), game.standing, said_lost, peak)


def win_row(name: str, games: Sequence[Refereed], goal: float) -> Row:
    wins = sum(game.won for game in games)
    return Row(f"Tip, {name}", f"wins {goal:.0%}", share(wins, len(games)), wins >= goal * len(games))


def cost_rows(name: str, games: Sequence[Refereed], most_seconds: float = MOST_SECONDS) -> Iterator[Row]:
    seconds = [each for game in games for each in game.tip_seconds]
    megabytes = max(game.megabytes for game in games)
    yield Row(
        f"a Tip's cost, {name}",
        f"99th percentile under {1000 * most_seconds:.0f} ms; under {MOST_MEGABYTES} MB",
        f"{tail(seconds)}; {megabytes:.0f} MB",
        percentile(seconds, 0.99) < most_seconds and megabytes < MOST_MEGABYTES,
    )


def first_tip_row(name: str, games: Sequence[Refereed]) -> Row:
    """The dearest Tips: later ones have less left to search, or a line to follow."""
    return Row(f"a game's first Tip, {name}", "", tail([game.tip_seconds[0] for game in games if game.tip_seconds]))


def random_opening(deal: Deal, most: int) -> tuple[Move, ...]:
    """Up to `most` moves of a player who picks any legal one. It is the same in every run."""
    game, chance = replay(deal, ()), Random(str(deal.to_json()))
    for _move in range(chance.randint(0, most)):
        if legal := game.legal_moves():
            game = game.extended([chance.choice(legal)])
    return game.standing
