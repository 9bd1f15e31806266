"""A game from a closed board beside the best known solution, and both as files."""

from datetime import date
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.engine.playthrough import replay as play_through
from games.review.viewer import Track
from games.services.dailies import offered_games, opened_daily
from kabale.throttle import throttle
from leaderboards.services.replays import as_file, best_known, replayable, solution_file


@require_safe
@never_cache
def replay(request: HttpRequest, replay_id: UUID) -> HttpResponse:
    viewer = current_player(request)
    result = replayable(viewer, replay_id)
    throttle(request, "review", viewer.pk if viewer else None)
    daily, best = result.daily, best_known(result.daily)
    name = result.player.username or (_("You") if result.player == viewer else _("Deleted player"))
    context = {
        "result": result,
        "name": name,
        "tracks": [
            Track(name, daily.deal, result.attempt.legal_entries),
            Track(_("Best known solution"), daily.deal, best),
        ],
        "best_moves": play_through(daily.deal, best).score().moves,
        "playable": daily.game in offered_games(),
    }
    return render(request, "leaderboards/replay.html", context)


@require_safe
@never_cache
def replay_file(request: HttpRequest, replay_id: UUID) -> HttpResponse:
    result = replayable(current_player(request), replay_id)
    return _download(as_file(result), f"{result.daily.game}-{result.day}-{result.pk.hex[:8]}.json")


@require_safe
@never_cache
def deal_file(request: HttpRequest, game: str, day: date) -> HttpResponse:
    return _download(solution_file(opened_daily(game, day)), f"{game}-{day}.json")


def _download(content: dict[str, Any], name: str) -> HttpResponse:
    return JsonResponse(content, headers={"Content-Disposition": content_disposition_header(True, name)})
