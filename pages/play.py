"""The play page. Its address says which deal is meant; looking at it starts nothing."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.visitors import current_player, introduce
from games.engine.catalog import GAMES, LAST_PRACTICE_NUMBER
from games.models import Attempt, Daily, Mode
from games.replies import show_attempt, show_daily, show_today
from games.services.dailies import offered_games, opened_daily
from games.services.playing import own_attempt
from games.services.starting import why_not_again
from games.solvers.answers import Level
from games.wording import say
from kabale.refusals import RefusalError, not_found
from leaderboards.services.days import day_or_404, yesterday_of
from pages.ending import ending_of
from races.models import Race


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
    start, past = _wanted(request, todays)
    is_daily = start["mode"] == Mode.DAILY
    attempt = _attempt_to_resume(request, player, today, todays) if is_daily else _own_go(request, player, game)
    if attempt and attempt.mode == Mode.RACE:
        return redirect(Race.objects.filter(racers__attempt=attempt).first() or "my-games")
    address = reverse("play", args=[game])
    family = [other for other in today["games"] if GAMES[other["game"]].family == "fans"]
    context = {
        "game": game,
        "name": say(GAMES[game].name),
        "rules": GAMES[game],
        "is_front": is_front,
        "today": today,
        "daily": todays if is_daily else past and show_daily(past),
        "not_yet": past and not attempt and why_not_again(player, past),
        "is_newcomer": not (attempt or (player and player.attempts.filter(game=game).exists())),
        "is_ranked": attempt.ranked if attempt else is_daily,
        "relatives": family if todays in family and len(family) > 1 else [],
        "yesterday": is_daily and not attempt and yesterday_of(player, today["day"]),
        "ending": attempt and attempt.over and ending_of(attempt),
        "play": {
            "game": game,
            "address": address,
            "next_day": f"{reverse('front-in-language') if game == today['featured'] else address}?today",
            "today": {key: today[key] for key in ("day", "now", "ends_at")},
            "attempt": attempt and show_attempt(attempt),
            "start": start,
        },
    }
    return render(request, "pages/play.html", context)


def _wanted(request: HttpRequest, todays: dict[str, Any]) -> tuple[dict[str, Any], Daily | None]:
    """The body with which Start begins the attempt, and the daily if it is an unranked go at one."""
    query = request.GET
    if "deal" in query:
        return {"mode": Mode.PRACTICE, "number": _deal_number(query["deal"])}, None
    if "practice" in query:
        return {"mode": Mode.PRACTICE, "level": next((it for it in Level if it == query["practice"]), Level.EASY)}, None
    day = day_or_404(query["day"]) if "day" in query else None
    played = todays["attempt"] and todays["attempt"]["status"] != "playing"
    if day is None or (day == todays["day"] and not played):
        return {"mode": Mode.DAILY, "day": todays["day"]}, None
    return {"mode": Mode.ARCHIVE, "day": day}, opened_daily(todays["game"], day)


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
    if attempt.game != todays["game"]:
        raise not_found()
    return attempt


def _own_go(request: HttpRequest, player: Player | None, game: str) -> Attempt | None:
    """The table's address names both a deal and a go at it. Whoever is sent that address gets the deal."""
    try:
        attempt = own_attempt(player, request.GET.get("attempt", ""))
    except RefusalError:
        return None
    return attempt if attempt.game == game else None


def _deal_number(text: str) -> int:
    if not (text.isascii() and text.isdecimal() and len(text) < 20 and 1 <= int(text) <= LAST_PRACTICE_NUMBER):
        message = _("Deals are numbered from 1 to %(last)d.") % {"last": LAST_PRACTICE_NUMBER}
        raise RefusalError(404, "not_found", message)
    return int(text)
