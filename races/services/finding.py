"""Looking up races, their seats and their replays."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from django.db.models import Count, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from games.models import Attempt
from games.secrecy import may_show
from kabale.prepared import Prepared
from kabale.refusals import RefusalError, not_found
from leaderboards.leagues.services import league_for
from races.models import Phase, Race


def race_for(player: Player | None, race_id: UUID | str, *, lock: bool = False) -> Race:
    """Anybody with the link may see a race, but a league's race is 404 outside the league."""
    try:
        race_id = UUID(str(race_id))
    except ValueError:
        raise not_found() from None
    race = (Race.objects.select_for_update() if lock else Race.objects).filter(pk=race_id).first()
    if race is None:
        raise not_found()
    if race.league_id:
        league_for(player, race.league_id)
    return race


def races_of(player: Player) -> QuerySet[Race]:
    still_visible = Q(league=None) | Q(league__in=player.memberships.values("league"))
    return _listed().filter(still_visible, pk__in=player.racers.values("race"))


def open_races(league_id: UUID) -> QuerySet[Race]:
    """A league's races that can be joined or watched."""
    unfinished = Q(starts_at=None) | Q(ended_at=None, closes_at__gt=timezone.now())
    return _listed().filter(unfinished, league=league_id)


def attempt_to_replay(race: Race, seat_id: int) -> Attempt:
    racer = race.racers.select_related("attempt").filter(pk=seat_id).first()
    if racer and racer.attempt and may_show(racer.attempt):
        return racer.attempt
    if race.phase == Phase.OVER:
        raise not_found()
    raise RefusalError(409, "not_over", _("Replays open when the race is over."))


def _listed() -> QuerySet[Race]:
    """The newest first, each with its `size`."""
    return Race.objects.annotate(size=Count("racers")).filter(size__gt=0).order_by("-created_at")


# A race and who is in it, in one query. It is read after every card that goes up, and reads no card or log.


class Seat(NamedTuple):
    id: int
    alias: str
    seen_at: datetime
    player_id: int | None
    username: str | None
    is_bot: bool | None
    # The rest are None in the lobby.
    attempt_id: UUID | None
    status: str | None
    cards_up: int | None
    time_ms: int | None
    ended_at: datetime | None

    @property
    def name(self) -> str | None:
        """None for an account that has been deleted."""
        return self.alias or self.username


_RACE = ("id", "game", "league_id", "rematch_of_id", "created_at", "starts_at", "closes_at", "ended_at")
_SEAT = (
    *(f"racers__{name}" for name in ("id", "alias", "seen_at")),
    *(f"racers__player__{name}" for name in ("id", "username", "is_bot")),
    *(f"racers__attempt__{name}" for name in ("id", "status", "cards_up", "time_ms", "ended_at")),
)
_RACE_AND_SEATS = Prepared(lambda pk: Race.objects.filter(pk=pk).values_list(*_SEAT, *_RACE), UUID)


def race_and_seats(race_id: UUID) -> tuple[Race, list[Seat]]:
    """The host's seat comes first."""
    rows = _RACE_AND_SEATS.rows(race_id)
    if not rows:
        raise not_found()
    race = Race.from_db(None, _RACE, rows[0][len(_SEAT) :])
    return race, sorted(Seat._make(row[: len(_SEAT)]) for row in rows if row[0] is not None)


def seats_of(race_id: UUID) -> list[Seat]:
    return race_and_seats(race_id)[1]


def seat_of(player: Player | None, seats: list[Seat]) -> Seat | None:
    return next((seat for seat in seats if player and seat.player_id == player.pk), None)
