"""The arithmetic of the competition. It needs no database."""

import re
from calendar import monthrange
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, timedelta
from fractions import Fraction
from itertools import accumulate
from math import ceil
from typing import Literal, TypedDict

from games.engine.cards import PACK
from games.engine.score import Score

# The order on a board, as one number: the lower key is the better score, and equal keys share a rank.

ALL_CARDS = len(PACK)
# From the top: net, cards up, helps and moves, 16 bits each. The first two make a band.
_FIELD = 1 << 16
_BAND = _FIELD * _FIELD


def key_of(score: Score) -> int:
    band = (ALL_CARDS - score.net) * _FIELD + ALL_CARDS - score.cards_up
    return band * _BAND + score.helps * _FIELD + score.moves


def score_of(key: int) -> Score:
    return Score(ALL_CARDS - band_of(key) % _FIELD, key // _FIELD % _FIELD, key % _FIELD)


def band_of(key: int) -> int:
    """Keys with the same net and cards up. A board has a few hundred bands at most, however many play."""
    return key // _BAND


def keys_in(band: int) -> range:
    return range(band * _BAND, (band + 1) * _BAND)


def shared_ranks(keys: Iterable[int], first_place: int = 1, first_rank: int = 1) -> Iterator[int]:
    """Ranks as 1, 2, 2, 4 for keys in order. A later page may begin in the middle of a tie."""
    rank, previous = first_rank, None
    for place, key in enumerate(keys, first_place):
        if previous is not None and key != previous:
            rank = place
        previous = key
        yield rank


# Points. `leaderboards.services.awarding` has the same sum in SQL, for a whole board at once.

POINTS_A_CARD = 10
POINTS_FOR_PLACING = 480
NET_UNIT = _BAND * _FIELD  # a key divided by this is how far its score is below a win's


def points_for(net: int, ahead: int, level: int, field: int) -> int:
    """`level` counts the player and those who tie with them. They share the mean of their places."""
    place = ahead + Fraction(level + 1, 2)
    return POINTS_A_CARD * net + ceil(POINTS_FOR_PLACING * (field + 1 - place) / (field + 1))


# How a field of players is spread: a percentile, and the winners' moves as a histogram.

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


# Seasons and their names: an ISO week as 2026-W52, a month as 2026-12, and all time as `all`.

BEST_DAYS_OF_A_WEEK = 5
EVERY_GAME = "all"
FEATURED = "featured"  # the table of the deals of the day

_NAME = re.compile(r"(2[0-9]{3})-(W?)([0-9]{2})")


@dataclass(frozen=True, slots=True)
class Period:
    kind: Literal["week", "month", "all"]
    name: str
    first: date
    last: date

    @property
    def days_counted(self) -> int:
        return BEST_DAYS_OF_A_WEEK if self.kind == "week" else (self.last - self.first).days + 1

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last


ALL_TIME = Period("all", "all", date.min, date.max)


def week_of(day: date) -> Period:
    year, week, weekday = day.isocalendar()
    monday = day - timedelta(days=weekday - 1)
    return Period("week", f"{year}-W{week:02}", monday, monday + timedelta(days=6))


def month_of(day: date) -> Period:
    last = day.replace(day=monthrange(day.year, day.month)[1])
    return Period("month", f"{day.year}-{day.month:02}", day.replace(day=1), last)


def neighbours_of(period: Period, earliest: date, latest: date) -> tuple[Period | None, Period | None]:
    """The week or month before and the one after, as far as there are days from `earliest` to `latest` in them."""
    period_of = week_of if period.kind == "week" else month_of
    before = period_of(period.first - timedelta(days=1)) if earliest < period.first else None
    after = period_of(period.last + timedelta(days=1)) if period.last < latest else None
    return before, after


def read_period(name: str) -> Period | None:
    if name == ALL_TIME.name:
        return ALL_TIME
    if not (parts := _NAME.fullmatch(name)):
        return None
    year, number = int(parts[1]), int(parts[3])
    try:
        return week_of(date.fromisocalendar(year, number, 1)) if parts[2] else month_of(date(year, number, 1))
    except ValueError:
        return None
