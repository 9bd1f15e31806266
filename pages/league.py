"""A league's own page, and the socket that keeps its overview fresh: today's boards, the season and the open races.

The overview is the same for every member, so one drawing serves all of a league's sockets in a language.
"""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date
from typing import Any
from uuid import UUID

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import path
from django.utils import translation
from django.utils.safestring import SafeString
from django.views.decorators.http import require_safe

from accounts.visitors import current_player, player_of_socket
from games.models import Daily
from games.services.dailies import featured_among, todays_dailies
from kabale.live import Admission, Feed, FeedSocket, Snapshot
from kabale.refusals import not_found, or_404
from leaderboards.leagues.models import League
from leaderboards.leagues.services import league_for, member_ids
from leaderboards.replies import in_order, show_board
from leaderboards.scoring import ALL_TIME, EVERY_GAME, FEATURED, Period, month_of, week_of
from leaderboards.services.boards import Leaderboard, league_audience
from leaderboards.services.seasons import Season
from leaderboards.topics import SEASONS, daily_topic, league_topic, player_topic
from races.services import open_races

BOARD_ROWS = 8
SEASON_ROWS = 25
NAMES_PLAYING = 8
RACES = 5

_SEASONS: dict[str, Callable[[date], Period]] = {"week": week_of, "month": month_of, "all": lambda day: ALL_TIME}


@require_safe
def league_page(request: HttpRequest, league_id: UUID) -> HttpResponse:
    player = current_player(request)
    league, dailies = league_for(player, league_id), todays_dailies()
    season_kind = _season_asked(request)
    context = {
        "league": league,
        "player": player,
        "size": league.memberships.count(),
        "link": request.build_absolute_uri(league.invitation_path),
        "season_kind": season_kind,
        "overview": _draw_overview(league, dailies, season_kind),
        "games": [daily.game for daily in dailies],
    }
    return render(request, "pages/league.html", context)


@dataclass(frozen=True, slots=True)
class LeagueFeed(Feed):
    interval = 0.5

    league_id: UUID
    language: str
    season_kind: str

    def snapshot(self) -> Snapshot:
        league = or_404(League.objects.filter(pk=self.league_id).first())
        dailies = todays_dailies()
        with translation.override(self.language):
            message = {"type": "league", "html": _draw_overview(league, dailies, self.season_kind)}
        members = set(member_ids(league.pk))
        topics = {SEASONS, league_topic(league.pk), *map(player_topic, members)}
        return Snapshot(message, topics | {daily_topic(daily.pk) for daily in dailies}, members)


def _admit(request: ASGIRequest, league_id: str) -> Admission:
    player = player_of_socket(request.scope)
    league, language = league_for(player, league_id), request.GET.get("language", "en")
    if player is None or language not in dict(settings.LANGUAGES):
        raise not_found()
    return Admission(LeagueFeed(league.pk, language, _season_asked(request)), player.pk)


def _season_asked(request: HttpRequest) -> str:
    kind = request.GET.get("season", "week")
    if kind not in _SEASONS:
        raise not_found()
    return kind


def _draw_overview(league: League, dailies: list[Daily], season_kind: str) -> SafeString:
    audience = league_audience(league.pk)
    if league.featured_only:
        dailies = [featured_among(dailies)]
    season = Season(FEATURED if league.featured_only else EVERY_GAME, _SEASONS[season_kind](dailies[0].day), audience)
    context = {
        "league": league,
        "day": dailies[0].day,
        "boards": [_board(Leaderboard(daily, audience)) for daily in dailies],
        "period": season.period,
        "season_game": season.game,
        "season": season.page(0, SEASON_ROWS),
        "races": open_races(league.pk)[:RACES],
    }
    return render_to_string("pages/league_overview.html", context)


def _board(board: Leaderboard) -> dict[str, Any]:
    shown = show_board(board, limit=BOARD_ROWS)
    playing = shown["playing_names"]
    return {
        "daily": board.daily,
        "rows": in_order([*shown["entries"], *shown["house"]]),
        "total": shown["total"],
        "playing": playing[:NAMES_PLAYING],
        "more_playing": len(playing[NAMES_PLAYING:]),
    }


socket_routes = [path("ws/leagues/<str:league_id>", FeedSocket(_admit))]  # type: ignore[arg-type]
