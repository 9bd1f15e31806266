"""Anybody with a tournament's id may see it, unless it is a league's. Each round is read and played as a race."""

from datetime import datetime
from typing import Any, Literal
from uuid import UUID

from django.http import HttpRequest, JsonResponse
from ninja import Field, Router, Schema, Status
from pydantic import AwareDatetime

from accounts.visitors import current_player
from kabale.api import REFUSALS
from kabale.background import enqueue
from races.entrants import entrant, throttled
from races.models import Tournament
from races.tournaments import services
from races.tournaments.replies import view_of
from races.tournaments.tasks import stock_tournaments

router = Router(tags=["tournaments"])


class Plan(Schema):
    name: str
    games: list[str] = Field(description="A slug for each round.")
    starts_at: AwareDatetime
    minutes: int = Field(description="A round's longest time.")
    league: UUID | None = None
    weekly: bool = False


class TournamentLine(Schema):
    player: str | None
    points: int
    rank: int


class TournamentOut(Plan):
    id: UUID
    status: Literal["waiting", "running", "over"]
    round: int | None = Field(description="The latest that has begun, from 1.")
    next_round_at: datetime | None
    races: list[UUID] = Field(description="The rounds that have been dealt.")
    players: list[TournamentLine]
    joined: bool
    seated: bool = Field(description="Whether I have a seat in the last of `races`.")
    attempt: UUID | None = Field(description="Mine in `round`.")


_TOURNAMENT: dict[Any, Any] = {200: TournamentOut, **REFUSALS}


@router.post("/tournaments", response={201: TournamentOut, **REFUSALS})
def plan_tournament(request: HttpRequest, body: Plan) -> JsonResponse:
    """It takes an account, and in a league its owner. The caller has no place in it without joining."""
    tournament = services.plan(throttled(request), **body.dict())
    enqueue(stock_tournaments)
    return _reply(request, tournament, 201)


@router.get("/tournaments/{tournament_id}", response=_TOURNAMENT)
def get_tournament(request: HttpRequest, tournament_id: str) -> JsonResponse:
    return _reply(request, services.tournament_for(current_player(request), tournament_id))


@router.post("/tournaments/{tournament_id}/join", response=_TOURNAMENT)
def join_tournament(request: HttpRequest, tournament_id: str) -> JsonResponse:
    """A latecomer plays from the next round."""
    return _reply(request, services.join(entrant(request, tournament_id, services.tournament_for), tournament_id))


@router.post("/tournaments/{tournament_id}/leave", response=_TOURNAMENT)
def leave_tournament(request: HttpRequest, tournament_id: str) -> JsonResponse:
    """It gives up the round in play, and keeps the points so far."""
    return _reply(request, services.leave(throttled(request), tournament_id))


@router.post("/tournaments/{tournament_id}/cancel", response={204: None, **REFUSALS})
def cancel_tournament(request: HttpRequest, tournament_id: str) -> Status[None]:
    """Deletes one that has not begun. A weekly one stops for good."""
    services.cancel(current_player(request), tournament_id)
    return Status(204, None)


def _reply(request: HttpRequest, tournament: Tournament, status: int = 200) -> JsonResponse:
    view, player = view_of(tournament), current_player(request)
    return JsonResponse(view.shared() | view.own_fields(view.line_of(player)), status=status)
