"""The sockets of boards and seasons, and who may open them."""

from datetime import date

from django.core.handlers.asgi import ASGIRequest
from django.urls import path

from accounts.models import Player
from accounts.visitors import may_see_site, player_of_socket
from games.services.dailies import opened_daily
from kabale.live import Admission, FeedSocket
from kabale.refusals import not_found
from leaderboards import converters  # noqa: F401
from leaderboards.feeds import BoardFeed, SeasonFeed
from leaderboards.services.audience import field_asked
from leaderboards.services.seasons import begun_season


def admit_to_board(request: ASGIRequest, game: str, day: date) -> Admission:
    player = _viewer(request)
    field = field_asked(player, request.GET)
    return Admission(BoardFeed(game, opened_daily(game, day).day, field), player.pk if player else None)


def admit_to_season(request: ASGIRequest, game: str, period: str) -> Admission:
    player = _viewer(request)
    season = begun_season(game, period, field_asked(player, request.GET))
    return Admission(SeasonFeed(game, season.period, season.field), player.pk if player else None)


def _viewer(request: ASGIRequest) -> Player | None:
    player = player_of_socket(request.scope)
    if not may_see_site(player):
        raise not_found()
    return player


socket_routes = [
    path("ws/leaderboards/<slug:game>/<day:day>", FeedSocket(admit_to_board)),  # type: ignore[arg-type]
    path("ws/seasons/<slug:game>/<slug:period>", FeedSocket(admit_to_season)),  # type: ignore[arg-type]
]
