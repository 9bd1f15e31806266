"""A player's profile."""

from calendar import Calendar
from datetime import date, timedelta
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.visitors import current_player
from kabale.days import today
from kabale.refusals import not_found
from leaderboards.profiles import records, trend
from leaderboards.scoring.periods import month_of, read_period
from leaderboards.services.streaks import streak_of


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
        "calendar": _calendar(owner, request.GET.get("month")),
    }
    return render(request, "profiles/profile.html", context)


def _calendar(owner: Player, month_name: str | None) -> dict[str, Any]:
    current_day = today()
    month = read_period(month_name) if month_name else month_of(current_day)
    if month is None or month.kind != "month" or month.first > current_day:
        raise not_found()
    played = {record.day: record for record in records.day_records(owner, month.first, month.last)}
    weeks = Calendar().monthdatescalendar(month.first.year, month.first.month)
    began = records.first_day(owner) or current_day

    def cell(day: date) -> records.DayRecord | None:
        return played.get(day, records.DayRecord(day, 0, 0)) if day.month == month.first.month else None

    return {
        "first": month.first,
        "today": current_day,
        "weekdays": weeks[0],
        "weeks": [[cell(day) for day in week] for week in weeks],
        "before": month_of(month.first - timedelta(days=1)).name if began < month.first else None,
        "after": month_of(month.last + timedelta(days=1)).name if month.last < current_day else None,
    }
