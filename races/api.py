"""Anybody with a race's id may see it, unless it is a league's. Moves go through the routes of any attempt."""

from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.http import HttpRequest, JsonResponse
from ninja import Router, Schema

from accounts.visitors import current_player
from games.secrecy import reveal
from kabale.api import REFUSALS
from races import services
from races.entrants import entrant, throttled
from races.models import Race
from races.replies import view_of

router = Router(tags=["races"])


class NewRace(Schema):
    game: str
    league: UUID | None = None


class Seat(Schema):
    seat: int


class RaceLine(Seat):
    player: str | None
    guest: bool
    bot: bool
    host: bool
    status: Literal["waiting", "playing", "won", "ended"]
    cards_up: int
    rank: int | None
    time_ms: int | None
    set_aside: bool = False


class RaceOut(Schema):
    id: UUID
    game: str
    league: UUID | None
    tournament: UUID | None
    status: Literal["waiting", "running", "over"]
    starts_at: datetime | None
    closes_at: datetime | None
    host_away: bool
    rematch: UUID | None
    rematch_status: Literal["waiting", "running"] | None
    size: int
    players: list[RaceLine]
    seat: int | None
    attempt: UUID | None


_RACE: dict[Any, Any] = {200: RaceOut, **REFUSALS}


@router.post("/races", response={201: RaceOut, **REFUSALS})
def open_lobby(request: HttpRequest, body: NewRace) -> JsonResponse:
    """Opens a lobby, with the caller as its host."""
    return _reply(request, services.open_lobby(entrant(request), body.game, body.league), 201)


@router.get("/races/{race_id}", response=_RACE)
def get_race(request: HttpRequest, race_id: str) -> JsonResponse:
    """`status` is "waiting" and `attempt` is null until `starts_at`, which is set when the countdown begins."""
    return _reply(request, services.race_for(current_player(request), race_id))


@router.post("/races/{race_id}/join", response=_RACE)
def join_race(request: HttpRequest, race_id: str) -> JsonResponse:
    return _reply(request, services.join(entrant(request, race_id), race_id))


@router.post("/races/{race_id}/check-in", response=_RACE)
def check_in(request: HttpRequest, race_id: str) -> JsonResponse:
    """Says that the caller is still in the lobby. While the host has not for two minutes, any racer may start."""
    return _reply(request, services.check_in(throttled(request), race_id))


@router.post("/races/{race_id}/leave", response=_RACE)
def leave_lobby(request: HttpRequest, race_id: str) -> JsonResponse:
    """If the host leaves, the next to have joined is host."""
    return _reply(request, services.leave(current_player(request), race_id))


@router.post("/races/{race_id}/remove", response=_RACE)
def free_seat(request: HttpRequest, race_id: str, body: Seat) -> JsonResponse:
    return _reply(request, services.remove(current_player(request), race_id, body.seat))


@router.post("/races/{race_id}/start", response=_RACE)
def start_race(request: HttpRequest, race_id: str) -> JsonResponse:
    """Deals, and begins the countdown."""
    return _reply(request, services.start(throttled(request), race_id))


@router.post("/races/{race_id}/rematch", response=_RACE)
def ask_for_rematch(request: HttpRequest, race_id: str) -> JsonResponse:
    """Joins the group's next race, and opens its lobby if nobody has. The caller's own game must be over."""
    return _reply(request, services.rematch(throttled(request), race_id))


@router.get("/races/{race_id}/replays/{seat}", response={200: dict[str, Any], **REFUSALS})
def get_race_replay(request: HttpRequest, race_id: str, seat: int) -> JsonResponse:
    """The deal with that seat's moves, as `kabale verify` reads it. It is 409 until the race is over."""
    attempt = services.attempt_to_replay(services.race_for(current_player(request), race_id), seat)
    return JsonResponse(reveal(attempt).to_json() | {"moves": attempt.legal_entries})


def _reply(request: HttpRequest, race: Race, status: int = 200) -> JsonResponse:
    view = view_of(race.pk)
    return JsonResponse(view.shown_at(services.seat_of(current_player(request), view.seats)), status=status)
