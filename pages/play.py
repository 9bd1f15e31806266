"""The play page. Its address says which deal is meant; looking at it starts nothing."""

from datetime import date
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.visitors import current_player, introduce
from games.engine.catalog import GAMES, LAST_PRACTICE_NUMBER
from games.models import Attempt, Mode
from games.replies import show_attempt, show_daily, show_today
from games.services.dailies import offered_games, opened_daily
from games.services.playing import own_attempt
from games.solvers.answers import Level
from games.wording import say
from kabale.refusals import RefusalError, not_found


@require_safe
@never_cache
def play(request: HttpRequest, game: str | None = None) -> HttpResponse:
    """Without a game it is the front page, which opens on the deal of the day."""
    if game is not None and game not in offered_games():
        raise Http404
    introduce(request)
    player = current_player(request)
    today = show_today(player)
    is_front, game = game is None, game or today["featured"]
    todays = next(daily for daily in today["games"] if daily["game"] == game)
    start, daily = _wanted(request, todays)
    attempt = _attempt_to_resume(request, player, today, todays) if start["mode"] == Mode.DAILY else None
    context = {
        "game": game,
        "name": say(GAMES[game].name),
        "rules": GAMES[game],
        "is_front": is_front,
        "today": today,
        "daily": daily,
        "play": {
            "game": game,
            "address": reverse("play", args=[game]),
            "today": {key: today[key] for key in ("day", "now", "ends_at")},
            "attempt": attempt and show_attempt(attempt),
            "start": start,
        },
    }
    return render(request, "pages/play.html", context)


def _wanted(request: HttpRequest, todays: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any] | None]:
    """The body with which Start begins the attempt, and the daily that it is a go at."""
    query = request.GET
    if "deal" in query:
        return {"mode": Mode.PRACTICE, "number": _deal_number(query["deal"])}, None
    if "practice" in query:
        return {"mode": Mode.PRACTICE, "level": next((it for it in Level if it == query["practice"]), Level.EASY)}, None
    day = _day(query["day"]) if "day" in query else None
    played = todays["attempt"] and todays["attempt"]["status"] != "playing"
    if day is None or (day == todays["day"] and not played):
        return {"mode": Mode.DAILY, "day": todays["day"]}, todays
    return {"mode": Mode.ARCHIVE, "day": day}, show_daily(opened_daily(todays["game"], day))


def _attempt_to_resume(
    request: HttpRequest, player: Player | None, today: dict[str, Any], todays: dict[str, Any]
) -> Attempt | None:
    """A reload just after midnight goes on with yesterday's game, unless the new day is asked for."""
    unfinished = [mine for mine in today["open"] if mine["game"] == todays["game"] and "today" not in request.GET]
    mine = todays["attempt"] or next(iter(unfinished), None)
    wanted = request.GET.get("attempt") or (mine and mine["id"])
    if not wanted:
        return None
    attempt = own_attempt(player, wanted)
    if attempt.game != todays["game"] or attempt.mode == Mode.RACE:
        raise not_found()
    return attempt


def _deal_number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 20 and 1 <= int(text) <= LAST_PRACTICE_NUMBER):
        message = _("Deals are numbered from 1 to %(last)d.") % {"last": LAST_PRACTICE_NUMBER}
        raise RefusalError(404, "not_found", message)
    return int(text)


def _day(text: str) -> date:
    try:
        return date.fromisoformat(text)
    except ValueError:
        raise not_found() from None
