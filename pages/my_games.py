"""The list of a player's own games: dailies, practice, their own deals and races."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.models import Attempt, Status
from games.outcomes import Outcome
from games.services.dailies import offered_games
from leaderboards.replies import PAGE
from leaderboards.views import Pager, offset_of, page_asked


@require_safe
@never_cache
def my_games(request: HttpRequest) -> HttpResponse:
    player, page = current_player(request), page_asked(request)
    attempts = player.attempts.all() if player else Attempt.objects.none()
    # A deal that was only looked at is no game, unless it was the day's one try.
    played = attempts.exclude(status=Status.PLAYING, log="", ranked=False)
    latest = played.select_related("daily").order_by("-started_at")[offset_of(page) : offset_of(page) + PAGE]
    context = {"outcomes": list(map(Outcome, latest)), "pager": Pager(page, played.count()), "offered": offered_games()}
    return render(request, "pages/my_games.html", context)
