"""A race and who is in it, in one query. It is read after every card that goes up, and reads no card or log."""

from datetime import datetime
from typing import NamedTuple
from uuid import UUID

from accounts.models import Player
from kabale.prepared import Prepared
from kabale.refusals import not_found
from races.models import Race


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
