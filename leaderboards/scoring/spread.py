"""How a field of players is spread: a percentile, and the winners' moves as a histogram."""

from collections.abc import Mapping
from itertools import accumulate
from math import ceil
from typing import TypedDict

ENOUGH_PLAYERS = 30  # with fewer, either says more about chance than about play
MOST_BARS = 24
OUTLIERS = 0.01


class Histogram(TypedDict):
    first: int  # the moves at which the first bar begins
    step: int  # moves to a bar; the last bar also holds all beyond it
    counts: list[int]


def percentile(behind: int, others: int) -> int:
    """The share of the other players who did worse, rounded down."""
    return 100 * behind // others


def histogram(wins_by_moves: Mapping[int, int], par: int) -> Histogram | None:
    """It always spans par. A few very long wins are kept from squeezing the rest into one bar."""
    if not wins_by_moves:
        return None
    moves = sorted(wins_by_moves)
    most = (1 - OUTLIERS) * sum(wins_by_moves.values())
    running = zip(moves, accumulate(wins_by_moves[length] for length in moves), strict=True)
    first, last = min(moves[0], par), max(par, next(length for length, seen in running if seen >= most))
    step = ceil((last - first + 1) / MOST_BARS)
    bars = Histogram(first=first, step=step, counts=[0] * ((last - first) // step + 1))
    for length, wins in wins_by_moves.items():
        bars["counts"][bar_of(length, bars)] += wins
    return bars


def bar_of(moves: int, bars: Histogram) -> int:
    return max(0, min((moves - bars["first"]) // bars["step"], len(bars["counts"]) - 1))
