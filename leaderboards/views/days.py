"""The hub: a day's deals, each with its difficulty and how it stands for the visitor."""

from datetime import date

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.services.calendar import day_in_play
from games.services.dailies import offered_games
from leaderboards.services.boards import home_field
from leaderboards.services.days import dailies_of, late_attempts, states_of
from leaderboards.services.streaks import streak_of
from leaderboards.views.listing import field_context


@require_safe
@never_cache
def day(request: HttpRequest, day: date | None = None) -> HttpResponse:
    player, current_day = current_player(request), day_in_play()
    day = day or current_day
    dailies = dailies_of(day)
    context = {
        "day": day,
        "is_today": day == current_day,
        "ends_at": dailies[0].ends_at,
        "deals": states_of(dailies, player),
        "offered": offered_games(),
    }
    if day == current_day:
        context |= {"streak": streak_of(player), "late": late_attempts(player)}
    return render(request, "leaderboards/day.html", context | field_context(home_field(player)))
