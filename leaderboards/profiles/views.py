"""A player's profile."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.visitors import current_player
from leaderboards.profiles import records, trend
from leaderboards.scoring.periods import Period
from leaderboards.services.streaks import streak_of
from leaderboards.views import month_asked, month_sheet


@require_safe
def profile(request: HttpRequest, name: str) -> HttpResponse:
    viewer = current_player(request)
    owner = records.profile_owner(name, viewer)
    games, wins = records.game_records(owner), records.latest_wins(owner)
    context = {
        "owner": owner,
        "is_own": owner == viewer,
        "streak": streak_of(owner),
        "games": games,
        "played": sum(record.played for record in games),
        "won": sum(record.won for record in games),
        "wins": wins,
        "trend": trend.plot([win.over_par for win in wins]),
        "mean_of": trend.MEAN_OF,
        "sheet": _sheet(owner, month_asked(request)),
    }
    return render(request, "profiles/profile.html", context)


def _sheet(owner: Player, month: Period) -> dict[str, Any]:
    played = {record.day: record for record in records.day_records(owner, month.first, month.last)}
    return month_sheet(month, records.first_day(owner) or month.first, played.get)
