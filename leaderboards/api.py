from django.http import HttpRequest, JsonResponse
from ninja import Query, Router

from accounts.visitors import current_player, introduce
from games.api.schemas import Day
from games.services.dailies import opened_daily
from kabale.api import REFUSALS
from leaderboards.replies import show_board, show_season
from leaderboards.schemas import BoardOut, MeOut, Paging, ReplayOut, SeasonOut
from leaderboards.services.audience import field_for
from leaderboards.services.boards import Board
from leaderboards.services.replays import as_file, replayable
from leaderboards.services.seasons import begun_season
from leaderboards.services.streaks import streak_of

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
    """A day's board, with my own line and those around it."""
    player = current_player(request)
    field = field_for(player, query.league, query.bots)
    return JsonResponse(show_board(Board(opened_daily(game, day), field), player, query.offset, query.limit))


@router.get("/seasons/{game}/{period}", response={200: SeasonOut, **REFUSALS})
def get_season(request: HttpRequest, game: str, period: str, query: Query[Paging]) -> JsonResponse:
    """Points for closed days. `game` may be `all`; `period` is as `2026-W52`, `2026-12` or `all`."""
    player = current_player(request)
    season = begun_season(game, period, field_for(player, query.league, query.bots))
    return JsonResponse(show_season(season, player, query.offset, query.limit))


@router.get("/replays/{replay_id}", response={200: ReplayOut, **REFUSALS})
def get_replay(request: HttpRequest, replay_id: str) -> JsonResponse:
    """The deal and log of a line on a closed board, as `kabale verify` reads them."""
    return JsonResponse(as_file(replayable(current_player(request), replay_id)))
