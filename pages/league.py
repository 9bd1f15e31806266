"""A league's own page, its history, and the socket that keeps the page fresh.

The overview is the same for every member, so one drawing serves all of a league's sockets in a language.
"""

from collections import defaultdict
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
from games.services.dailies import offered_games, todays_dailies
from kabale.live import Admission, Feed, FeedSocket, Snapshot
from kabale.refusals import RefusalError, not_found, or_404
from leaderboards.leagues.models import League
from leaderboards.leagues.services import league_for, member_ids, played_by, was_removed
from leaderboards.models import Result
from leaderboards.replies import in_order, show_board
from leaderboards.scoring import ALL_TIME, EVERY_GAME, Period, month_of, week_of
from leaderboards.services.boards import Leaderboard, league_audience
from leaderboards.services.league_results import last_title, titles_of
from leaderboards.services.seasons import Season
from leaderboards.topics import SEASONS, daily_topic, league_topic, player_topic
from races.services import open_races
from races.tournaments.replies import with_winners
from races.tournaments.services import coming, played

BOARD_ROWS = 8
SEASON_ROWS = 50
NAMES_PLAYING = 8
RACES = 5
TOURNAMENTS = 3
TOURNAMENTS_IN_HISTORY = 500

_SEASONS: dict[str, Callable[[date], Period]] = {"week": week_of, "month": month_of, "all": lambda day: ALL_TIME}


@require_safe
def league_page(request: HttpRequest, league_id: UUID) -> HttpResponse:
    player = current_player(request)
    try:
        league = league_for(player, league_id)
    except RefusalError:
        if was_removed(player, league_id):
            return render(request, "leagues/removed.html", status=404)
        raise
    season_kind, link = _season_asked(request), request.build_absolute_uri(league.invitation_path)
    context = {
        "league": league,
        "player": player,
        "season_kind": season_kind,
        "overview": _draw_overview(league, todays_dailies(), season_kind, viewer=player and player.pk, link=link),
        "games": offered_games(),
    }
    return render(request, "pages/league.html", context)


@require_safe
def league_history(request: HttpRequest, league_id: UUID) -> HttpResponse:
    league = league_for(current_player(request), league_id)
    tournaments = list(played(league.tournaments.all())[:TOURNAMENTS_IN_HISTORY])
    context = {"league": league, "titles": titles_of(league), "played": with_winners(tournaments)}
    return render(request, "pages/league_history.html", context)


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


def _draw_overview(league: League, dailies: list[Daily], season_kind: str, **own: object) -> SafeString:
    """`own` is what the page knows of its reader. In a socket's drawing, the page's script fills that in."""
    audience, dailies, members = league_audience(league.pk), played_by(league, dailies), member_ids(league.pk)
    day = dailies[0].day
    season = Season(EVERY_GAME, _SEASONS[season_kind](day), audience)
    finished: dict[int, dict[Any, UUID]] = defaultdict(dict)
    results = Result.objects.filter(player__in=members, day=day)
    for daily_id, player_id, attempt_id in results.values_list("daily", "player", "pk"):
        finished[daily_id][player_id] = attempt_id
    context = {
        "league": league,
        "size": len(members),
        "link": league.invitation_path,
        "day": day,
        "boards": [
            _board(Leaderboard(daily, audience))
            | {"finished": sorted(finished[daily.pk]), "own_attempt": finished[daily.pk].get(own.get("viewer"))}
            for daily in dailies
        ],
        "period": season.period,
        "season": season.page(0, SEASON_ROWS),
        "title": last_title(league, day),
        "races": open_races(league.pk)[:RACES],
        "coming": coming(league.tournaments.all())[:TOURNAMENTS],
    }
    return render_to_string("pages/league_overview.html", context | own)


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
