"""A race as its players and watchers may see it: who is in it and how many cards are up, never a card or a move."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from operator import itemgetter
from typing import Any
from uuid import UUID

from games.models import Status
from races.models import Phase, Race
from races.services import Seat, host_is_away, race_and_seats

_STATUS = {Phase.LOBBY: "waiting", Phase.COUNTDOWN: "waiting", Phase.RUNNING: "running", Phase.OVER: "over"}
_BEGUN = (Phase.RUNNING, Phase.OVER)


@dataclass(frozen=True, slots=True)
class RaceView:
    """A race at one moment."""

    race: Race
    phase: Phase
    seats: list[Seat]
    shared: dict[str, Any]

    def shown_at(self, seat: Seat | None) -> dict[str, Any]:
        return self.shared | self.own_fields(seat) if seat else self.shared

    def own_fields(self, seat: Seat) -> dict[str, Any]:
        return {"seat": seat.id, "attempt": str(seat.attempt_id) if self.phase in _BEGUN else None}


def view_of(race_id: UUID) -> RaceView:
    race, seats = race_and_seats(race_id)
    phase = race.phase
    rematch = Race.objects.filter(rematch_of=race_id).first() if phase == Phase.OVER else None
    shared = {
        "id": str(race.pk),
        "game": race.game,
        "league": race.league_id and str(race.league_id),
        "status": _STATUS[phase],
        "starts_at": _iso(race.starts_at),
        "closes_at": _iso(race.closes_at),
        "host_away": phase == Phase.LOBBY and host_is_away(seats),
        "rematch": rematch and str(rematch.pk),
        "players": _rows(seats, phase),
        "seat": None,
        "attempt": None,
    }
    return RaceView(race, phase, seats, shared)


def _rows(seats: list[Seat], phase: Phase) -> list[dict[str, Any]]:
    """In the order of joining until the race is over, so that no row jumps about, and then by rank."""
    rows = []
    for seat, rank in zip(seats, ranks(seats), strict=True):
        row = {"seat": seat.id, "player": seat.name, "guest": bool(seat.alias), "bot": bool(seat.is_bot)}
        rows.append(row | {"host": seat is seats[0]} | _progress(seat, rank, phase))
    return sorted(rows, key=itemgetter("rank")) if phase == Phase.OVER else rows


def _progress(seat: Seat, rank: int, phase: Phase) -> dict[str, Any]:
    if phase not in _BEGUN:
        return {"status": "waiting", "cards_up": 0, "rank": None, "time_ms": None}
    won = seat.status == Status.WON
    status = Status.ENDED if phase == Phase.OVER and not won else seat.status
    return {"status": status, "cards_up": seat.cards_up, "rank": rank, "time_ms": seat.time_ms if won else None}


def _iso(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="milliseconds") if moment else None


def ranks(seats: Sequence[Seat]) -> list[int]:
    """Each seat's rank: wins by their arrival, then the rest by cards up. Equal results share one."""
    keys = [_key(seat) for seat in seats]
    return [1 + sum(other < key for other in keys) for key in keys]


def _key(seat: Seat) -> tuple[int, float]:
    if seat.status == Status.WON and seat.ended_at:
        return 0, seat.ended_at.timestamp()
    return 1, -(seat.cards_up or 0)
