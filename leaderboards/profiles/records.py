"""What a profile says, from a player's finished ranked games. It reads scores only, never a deal or a log."""

from dataclasses import dataclass
from datetime import date
from itertools import starmap

from django.db.models import Avg, Count, F, Q, QuerySet

from accounts.models import Player
from games.engine.catalog import GAMES
from kabale.refusals import not_found
from leaderboards.models import Result

TREND_WINS = 60

_OVER_PAR = F("attempt__moves") - F("daily__par")
_WON = Q(won=True)


@dataclass(frozen=True, slots=True)
class ProfileGame:
    game: str
    played: int
    won: int
    over_par: float | None  # the mean over the wins


@dataclass(frozen=True, slots=True)
class ProfileDay:
    day: date
    played: int
    won: int


@dataclass(frozen=True, slots=True)
class ProfileWin:
    day: date
    game: str
    moves: int
    par: int

    @property
    def over_par(self) -> int:
        return self.moves - self.par


def profile_owner(name: str, viewer: Player | None) -> Player:
    """A private profile is 404 to all but its owner."""
    owner = Player.objects.named(name)
    if owner is None or not (owner == viewer or (owner.profile_is_public and owner.is_active)):
        raise not_found()
    return owner


def game_records(player: Player) -> list[ProfileGame]:
    games = _results(player).values("daily__game")
    rows = games.annotate(played=Count("pk"), wins=Count("pk", filter=_WON), over=Avg(_OVER_PAR, filter=_WON))
    records = {row[0]: ProfileGame(*row) for row in rows.values_list("daily__game", "played", "wins", "over")}
    return [records[game] for game in GAMES if game in records]


def day_records(player: Player, first: date, last: date) -> list[ProfileDay]:
    rows = _results(player).filter(day__range=(first, last)).values_list("day").order_by("day")
    return list(starmap(ProfileDay, rows.annotate(played=Count("pk"), wins=Count("pk", filter=_WON))))


def first_day(player: Player) -> date | None:
    return _results(player).order_by("day").values_list("day", flat=True).first()


def latest_wins(player: Player) -> list[ProfileWin]:
    """The oldest first."""
    wins = _results(player).filter(_WON).order_by("-day", "-attempt__ended_at")
    latest = wins.values_list("day", "daily__game", "attempt__moves", "daily__par")[:TREND_WINS]
    return list(starmap(ProfileWin, latest))[::-1]


def _results(player: Player) -> QuerySet[Result]:
    return player.results.filter(hidden=False)
