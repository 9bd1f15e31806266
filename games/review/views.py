"""The page on which a player steps through a finished game. Its script asks the API for the findings."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.engine.catalog import GAMES
from games.review.viewer import Track
from games.services.playing import own_attempt
from games.services.reviews import check_reviewable
from games.wording import say
from kabale.throttle import throttle


@require_safe
@never_cache
def review(request: HttpRequest, attempt_id: UUID) -> HttpResponse:
    attempt = own_attempt(current_player(request), attempt_id)
    check_reviewable(attempt)
    throttle(request, "review", attempt.player_id)
    track = Track(_("Your game"), attempt.deal, attempt.legal_entries)
    context = {"attempt": attempt, "name": say(GAMES[attempt.game].name), "track": track}
    return render(request, "games/review.html", context)
