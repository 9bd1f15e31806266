"""A race as its players and watchers may see it: who is in it and how many cards are up, never a card or a move."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from operator import itemgetter
from typing import Any, TypeVar
from uuid import UUID

from games.models import Status
from races.models import Phase, Race
from races.services import Seat, host_is_away, race_and_seats, rematch_of

_STATUS = {Phase.LOBBY: "waiting", Phase.COUNTDOWN: "waiting", Phase.RUNNING: "running", Phase.OVER: "over"}
_BEGUN = (Phase.RUNNING, Phase.OVER)
# Of a tournament's field, a racer is shown the leaders and those on either side, and a watcher as many from the top.
LEADERS, NEAREST = 3, 2

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class RaceView:
    """A race at one moment."""

    race: Race
    phase: Phase
    seats: list[Seat]
    shared: dict[str, Any]
    rematch: Race | None

    def shown_at(self, seat: Seat | None) -> dict[str, Any]:
        return self.shared | self.own_fields(seat) if seat else self.shared

    def own_fields(self, seat: Seat) -> dict[str, Any]:
        return {"seat": seat.id, "attempt": str(seat.attempt_id) if self.phase in _BEGUN else None}

    def narrowed(self) -> dict[int | None, list[dict[str, Any]]]:
        """For each seat, and under None for a watcher, the few rows of a large field that matter there."""
        rows = sorted(self.shared["players"], key=lambda row: row["rank"] or 0)
        return {None: around(rows, None)} | {row["seat"]: around(rows, place) for place, row in enumerate(rows)}


def around(rows: Sequence[T], place: int | None, leaders: int = LEADERS) -> list[T]:
    """The leaders, and those nearest to `place`. It gives the same number wherever that is."""
    width = 2 * NEAREST + 1
    first = max(leaders, min((place or 0) - NEAREST, len(rows) - width))
    return [*rows[:leaders], *rows[first : first + width]]


def view_of(race_id: UUID) -> RaceView:
    race, seats = race_and_seats(race_id)
    phase = race.phase
    has_finishers = phase == Phase.OVER or any(seat.ended_at for seat in seats)
    rematch = rematch_of(race_id) if has_finishers and not race.tournament_id else None
    shared = {
        "id": str(race.pk),
        "game": race.game,
        "league": race.league_id and str(race.league_id),
        "tournament": race.tournament_id and str(race.tournament_id),
        "status": _STATUS[phase],
        "starts_at": iso(race.starts_at),
        "closes_at": iso(race.closes_at),
        "host_away": phase == Phase.LOBBY and host_is_away(seats),
        "rematch": rematch and str(rematch.pk),
        "rematch_status": rematch and ("waiting" if rematch.phase == Phase.LOBBY else "running"),
        "size": len(seats),
        "players": _rows(seats, phase),
        "seat": None,
        "attempt": None,
    }
    return RaceView(race, phase, seats, shared, rematch)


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
    is_over = phase == Phase.OVER or seat.status != Status.PLAYING
    status = Status.WON if seat.has_won else Status.ENDED if is_over else Status.PLAYING
    progress = {
        "status": status,
        "cards_up": seat.cards_up,
        "rank": rank,
        "time_ms": seat.time_ms if seat.has_won else None,
    }
    return progress | {"set_aside": True} if seat.set_aside else progress


def iso(moment: datetime | None) -> str | None:
    return moment.isoformat(timespec="milliseconds") if moment else None


def ranks(seats: Sequence[Seat]) -> list[int]:
    """Each seat's rank: wins by their arrival, then the rest by cards up. Equal results share one."""
    keys = [_key(seat) for seat in seats]
    in_order = sorted(keys)
    return [1 + bisect_left(in_order, key) for key in keys]


def _key(seat: Seat) -> tuple[int, float]:
    if seat.set_aside:
        return 2, 0
    if seat.has_won and seat.ended_at:
        return 0, seat.ended_at.timestamp()
    return 1, -(seat.cards_up or 0)
