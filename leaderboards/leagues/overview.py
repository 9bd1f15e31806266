"""The part of a league's page that moves: today's boards, who is playing, the season and the open races.

It is the same for every member, so one drawing serves all of a league's sockets in a language.
"""

from collections.abc import Callable
from datetime import date
from typing import Any

from django.http import HttpRequest
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from games.models import Daily
from kabale.refusals import not_found
from leaderboards.leagues.models import League
from leaderboards.scoring.order import score_of
from leaderboards.scoring.periods import ALL_TIME, EVERY_GAME, Period, month_of, week_of
from leaderboards.services.audience import league_field
from leaderboards.services.boards import Board
from leaderboards.services.seasons import Season
from races.services.finding import open_races

BOARD_LINES = 8
SEASON_LINES = 25
NAMES_PLAYING = 8
RACES = 5

_SEASONS: dict[str, Callable[[date], Period]] = {"week": week_of, "month": month_of, "all": lambda day: ALL_TIME}


def season_asked(request: HttpRequest) -> str:
    kind = request.GET.get("season", "week")
    if kind not in _SEASONS:
        raise not_found()
    return kind


def draw_overview(league: League, dailies: list[Daily], season_kind: str) -> SafeString:
    field = league_field(league.pk)
    season = Season(EVERY_GAME, _SEASONS[season_kind](dailies[0].day), field)
    context = {
        "league": league,
        "day": dailies[0].day,
        "boards": [_board(Board(daily, field)) for daily in dailies],
        "period": season.period,
        "season": season.page(0, SEASON_LINES),
        "races": open_races(league.pk)[:RACES],
    }
    return render_to_string("leagues/overview.html", context)


def _board(board: Board) -> dict[str, Any]:
    playing = board.members_playing()
    return {
        "daily": board.daily,
        "lines": [(rank, row, score_of(row.key)) for rank, row in board.page(0, BOARD_LINES)],
        "playing": playing[:NAMES_PLAYING],
        "more_playing": len(playing[NAMES_PLAYING:]),
    }
