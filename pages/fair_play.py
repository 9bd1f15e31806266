"""The fair-play page: what the site promises and catches, and all that is needed to check a day or a game."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.replies import show_daily
from games.services.dailies import day_in_play
from leaderboards.services.days import dailies_of, day_or_404, days_around
from leaderboards.services.replays import replayable


@require_safe
@never_cache
def fair_play(request: HttpRequest) -> HttpResponse:
    query = request.GET
    result = replayable(current_player(request), query["replay"]) if "replay" in query else None
    day = result.day if result else day_or_404(query["day"]) if "day" in query else day_in_play()
    context = {"day": day, "dailies": list(map(show_daily, dailies_of(day))), "result": result, **days_around(day)}
    return render(request, "pages/fair_play.html", context)
