"""The routes for boards, seasons and replays, and the shapes of their replies."""

from datetime import date
from typing import Any
from uuid import UUID

from django.http import HttpRequest, JsonResponse
from django.utils.translation import get_language
from ninja import Field, Query, Router, Schema

from accounts.visitors import current_player, introduce
from games.api.schemas import Day, ScoreOut
from games.services.dailies import opened_daily
from games.solvers.house import Role
from kabale.api import REFUSALS
from kabale.downloads import Download
from kabale.throttle import throttle
from leaderboards.leagues.services import league_for
from leaderboards.models import SetAside
from leaderboards.replies import MAX_OFFSET, MAX_PAGE, PAGE, show_board, show_season
from leaderboards.scoring import EVERY_GAME
from leaderboards.services.boards import Leaderboard, audience_for
from leaderboards.services.days import streak_of
from leaderboards.services.league_results import results_of
from leaderboards.services.replays import as_file, replayable
from leaderboards.services.seasons import begun_season
from leaderboards.spreadsheets import Separator, as_csv


class Among(Schema):
    league: str | None = Field(None, description="The id of a league that I am in.")
    bots: bool = Field(False, description="The bots' board instead of the people's.")


class Paging(Among):
    offset: int = Field(0, ge=0, le=MAX_OFFSET)
    limit: int = Field(PAGE, ge=1, le=MAX_PAGE)


class MeOut(Schema):
    player: str | None
    streak: int
    best_streak: int


class LineOut(ScoreOut):
    rank: int
    player: str | None = Field(description="Null for a guest or a deleted account.")
    helped: bool = Field(False, description="A win with helps.")
    private: bool = Field(False, description="The player's profile is private.")
    replay: UUID | None = Field(None, description="Once the day has closed.")


class OwnLineOut(LineOut):
    listed: bool = Field(description="If not, the rank is where the result would stand.")
    hidden: bool
    set_aside: SetAside | None
    points: int | None = Field(description="As they stand, or as they would if the result were listed.")
    beat: list[Role] = Field(description="The house players with a worse result.")
    percentile: int | None
    above: list[LineOut]
    below: list[LineOut]


class HouseLineOut(Schema):
    player: str
    role: Role
    net: int
    cards_up: int
    helps: int
    moves: int


class HistogramOut(Schema):
    first: int
    step: int
    counts: list[int]


class BoardOut(Schema):
    game: str
    day: date
    closed: bool
    voided: bool
    total: int
    won: int
    playing: int
    playing_names: list[str] | None = Field(description="In a league.")
    par: int
    histogram: HistogramOut | None
    me: OwnLineOut | None
    house: list[HouseLineOut]
    entries: list[LineOut]


class SeasonLineOut(Schema):
    rank: int
    player: str | None
    points: int
    days: int
    private: bool = False


class SeasonOut(Schema):
    game: str
    period: str
    closed: bool
    total: int
    me: SeasonLineOut | None
    entries: list[SeasonLineOut]


class ReplayOut(Schema):
    """Beside these stand the deal's own keys, so that `kabale verify` reads it."""

    id: UUID
    game: str
    day: date
    player: str | None
    seed: str
    commitment: str
    moves: list[str]
    tips: list[dict[str, Any]]
    arrivals: list[dict[str, Any]]


router = Router(tags=["leaderboards"])


@router.get("/me", response={200: MeOut, **REFUSALS})
def get_me(request: HttpRequest) -> JsonResponse:
    """My name and streak. It sets the cookies that playing needs."""
    introduce(request)
    player = current_player(request)
    streak = streak_of(player)
    return JsonResponse({"player": player and player.username, "streak": streak.current, "best_streak": streak.best})


@router.get("/leaderboards/{game}/{day}", response={200: BoardOut, **REFUSALS})
def get_board(request: HttpRequest, game: str, day: Day, query: Query[Paging]) -> JsonResponse:
    """A day's board, with my own row and those around it."""
    player = current_player(request)
    audience = audience_for(player, query.league, query.bots)
    return JsonResponse(show_board(Leaderboard(opened_daily(game, day), audience), player, query.offset, query.limit))


@router.get("/seasons/{game}/{period}", response={200: SeasonOut, **REFUSALS})
def get_season(request: HttpRequest, game: str, period: str, query: Query[Paging]) -> JsonResponse:
    """Points for closed days. `game` may be `all` or `featured`; `period` is as `2026-W52`, `2026-12` or `all`."""
    player = current_player(request)
    season = begun_season(game, period, audience_for(player, query.league, query.bots))
    return JsonResponse(show_season(season, player, query.offset, query.limit))


@router.get(
    "/leagues/{league_id}/results.csv",
    response=REFUSALS,
    openapi_extra={"responses": {200: {"description": "OK", "content": {"text/csv": {}}}}},
    tags=["leagues"],
)
def get_league_results(
    request: HttpRequest, league_id: str, period: str = "all", separator: Separator | None = None
) -> Download:
    """A row for each member's result. The separator is a semicolon in Danish, and otherwise a comma."""
    player = current_player(request)
    league, season = league_for(player, league_id), begun_season(EVERY_GAME, period).period
    throttle(request, "review", player.pk if player else None)
    separator = separator or ("semicolon" if get_language() == "da" else "comma")
    download = Download(as_csv(results_of(league, season), separator), f"results-{season.name}.csv")
    download["Content-Type"] = f"text/csv; charset={'utf-16' if separator == 'tab' else 'utf-8'}"
    return download


@router.get("/replays/{replay_id}", response={200: ReplayOut, **REFUSALS})
def get_replay(request: HttpRequest, replay_id: str) -> JsonResponse:
    """The deal and log of a row on a closed board, as `kabale verify` reads them."""
    return JsonResponse(as_file(replayable(current_player(request), replay_id)))
