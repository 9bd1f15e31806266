"""The sockets of boards and seasons, and who may open them. One message serves all who watch, so its `me` is null."""

from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar

from django.core.exceptions import ValidationError
from django.core.handlers.asgi import ASGIRequest
from django.forms import IntegerField
from django.urls import path
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import Player
from accounts.visitors import may_see_site, player_of_socket
from games.services.dailies import opened_daily
from kabale.live import Admission, Feed, FeedSocket, Snapshot
from kabale.refusals import RefusalError, not_found
from leaderboards import converters  # noqa: F401
from leaderboards.leagues.services import member_ids
from leaderboards.replies import MAX_PAGE, PAGE, show_board, show_brief_board, show_season
from leaderboards.scoring import Period
from leaderboards.services.boards import Audience, Leaderboard, audience_asked
from leaderboards.services.seasons import Season, begun_season
from leaderboards.topics import NAMES, SEASONS, board_topic, daily_topic, league_topic, player_topic

RECOUNT_SECONDS = 5.0  # of those playing now, whose every start and pause is not worth a message


@dataclass(frozen=True, slots=True)
class BoardFeed(Feed):
    game: str
    day: date
    audience: Audience
    limit: int = PAGE

    def show(self, board: Leaderboard) -> dict[str, Any]:
        return show_board(board, limit=self.limit)

    def snapshot(self) -> Snapshot:
        daily = opened_daily(self.game, self.day)
        message = {"type": "board", **self.show(Leaderboard(daily, self.audience))}
        until_close = None if daily.closed else (daily.closes_at - timezone.now()).total_seconds()
        if self.audience.league_id:
            return _for_members(message, self.audience, daily_topic(daily.pk), until_close)
        expires_in = None if until_close is None else min(until_close, RECOUNT_SECONDS)
        return Snapshot(message, {NAMES, daily_topic(daily.pk), board_topic(daily.pk)}, expires_in=expires_in)


@dataclass(frozen=True, slots=True)
class BriefBoardFeed(BoardFeed):
    """Only what the small board beside the table shows. A message that has not changed is not sent."""

    def show(self, board: Leaderboard) -> dict[str, Any]:
        return show_brief_board(board, self.limit)


@dataclass(frozen=True, slots=True)
class SeasonFeed(Feed):
    refresh: ClassVar[float] = 30

    game: str
    period: Period
    audience: Audience

    def snapshot(self) -> Snapshot:
        message = {"type": "season", **show_season(Season(self.game, self.period, self.audience))}
        if self.audience.league_id:
            return _for_members(message, self.audience, SEASONS)
        return Snapshot(message, {NAMES, SEASONS})


def _for_members(message: dict[str, Any], audience: Audience, topic: str, expires_in: float | None = None) -> Snapshot:
    league_id = str(audience.league_id)
    members = set(member_ids(league_id))
    return Snapshot(message, {topic, league_topic(league_id), *map(player_topic, members)}, members, expires_in)


def admit_to_board(request: ASGIRequest, game: str, day: date) -> Admission:
    player = _viewer(request)
    audience = audience_asked(player, request.GET)
    kind = BriefBoardFeed if request.GET.get("brief") == "true" else BoardFeed
    feed = kind(game, opened_daily(game, day).day, audience, _limit_asked(request))
    return Admission(feed, player.pk if player else None)


def admit_to_season(request: ASGIRequest, game: str, period: str) -> Admission:
    player = _viewer(request)
    season = begun_season(game, period, audience_asked(player, request.GET))
    return Admission(SeasonFeed(game, season.period, season.audience), player.pk if player else None)


def _limit_asked(request: ASGIRequest) -> int:
    try:
        return int(IntegerField(min_value=1, max_value=MAX_PAGE).clean(request.GET.get("limit", PAGE)))
    except ValidationError:
        raise RefusalError(422, "invalid", _("“%(field)s” cannot have that value.") % {"field": "limit"}) from None


def _viewer(request: ASGIRequest) -> Player | None:
    player = player_of_socket(request.scope)
    if not may_see_site(player):
        raise not_found()
    return player


socket_routes = [
    path("ws/leaderboards/<slug:game>/<day:day>", FeedSocket(admit_to_board)),  # type: ignore[arg-type]
    path("ws/seasons/<slug:game>/<slug:period>", FeedSocket(admit_to_season)),  # type: ignore[arg-type]
]
