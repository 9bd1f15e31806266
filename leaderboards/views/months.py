"""A month as a sheet of a calendar, for `leaderboards/month.html`."""

from calendar import Calendar
from collections.abc import Callable
from datetime import date
from typing import Any

from django.http import HttpRequest

from games.services.calendar import day_in_play
from kabale.refusals import not_found
from leaderboards.scoring.periods import Period, month_of, neighbours_of, read_period


def month_asked(request: HttpRequest) -> Period:
    """This month, or the one that the query names if it has begun."""
    name = request.GET.get("month")
    today = day_in_play()
    month = read_period(name) if name else month_of(today)
    if month is None or month.kind != "month" or month.first > today:
        raise not_found()
    return month


def month_sheet(month: Period, began: date, about: Callable[[date], object]) -> dict[str, Any]:
    """`about` gives what a day's cell is drawn from. No link leads to before `began`."""
    weeks = Calendar().monthdatescalendar(month.first.year, month.first.month)
    today = day_in_play()
    before, after = neighbours_of(month, began, today)
    return {
        "first": month.first,
        "today": today,
        "weekdays": weeks[0],
        "weeks": [[(day, about(day)) if month.holds(day) else (None, None) for day in week] for week in weeks],
        "before": before,
        "after": after,
    }
