"""The plan of the week: which game is the deal of the day, and how hard each daily is."""

from collections.abc import Sequence
from datetime import date

from games.solvers.answers import Level

REGULARS = ("fan", "calculation")
FIRST_DAY = date(2026, 6, 1)

# From Monday.
_FEATURED = "EEMMMHM"
# The first place of each day is easy, and the extras take turns in it.
_EXTRAS = ("EEEE", "EEEM", "EEMM", "EMMM", "EMMH", "EHHH", "EEMH")
_LEVELS = {"E": Level.EASY, "M": Level.MEDIUM, "H": Level.HARD}


def number_of(day: date) -> int:
    """Of the deal of the day. It is the same on every site, however old."""
    return (day - FIRST_DAY).days + 1


def featured_game(day: date, games: Sequence[str]) -> str:
    """The regulars come round before each of the other games."""
    regulars = [game for game in REGULARS if game in games]
    turns = [turn for game in games if game not in regulars for turn in (*regulars, game)] or regulars
    return turns[day.toordinal() % len(turns)]


def planned_level(game: str, day: date, games: Sequence[str]) -> Level:
    """The week climbs from an easy Monday to a hard Saturday, and each day one of `games` is easy."""
    featured = featured_game(day, games)
    extras = [other for other in games if other != featured]
    if game == featured:
        return _LEVELS[_FEATURED[day.weekday()]] if extras else Level.EASY
    place = (extras.index(game) - day.toordinal() - day.toordinal() // 7) % len(extras)
    levels = _EXTRAS[day.weekday()]
    return _LEVELS[levels[-(-place * (len(levels) - 1) // max(1, len(extras) - 1))]]
