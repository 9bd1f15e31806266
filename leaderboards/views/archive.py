"""The calendar of days that have been."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from leaderboards.services.days import days_dealt, deals_won, first_day
from leaderboards.views.months import month_asked, month_sheet


@require_safe
@never_cache
def archive(request: HttpRequest) -> HttpResponse:
    month = month_asked(request)
    dealt, won = days_dealt(month), deals_won(current_player(request), month)
    sheet = month_sheet(month, first_day(), lambda day: {"dealt": day in dealt, "won": won.get(day)})
    return render(request, "leaderboards/archive.html", {"sheet": sheet})
