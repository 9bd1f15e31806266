"""A player's profile, and the page and the picture behind a shared link."""

from hashlib import sha256
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.cache import get_conditional_response, patch_cache_control
from django.views.decorators.http import require_safe

from accounts.models import Player
from accounts.visitors import current_player
from games.models import Attempt
from games.outcomes import Outcome
from games.services.dailies import offered_games
from games.services.starting import closing_notice
from kabale.refusals import not_found
from leaderboards import charts
from leaderboards.profiles import records
from leaderboards.profiles.card import SIZE, draw_card
from leaderboards.profiles.sharing import describe, shared_attempt
from leaderboards.scoring import Period
from leaderboards.services.days import streak_of
from leaderboards.views import month_asked, month_sheet
from learning.services.answering import answers_of

PUZZLES_PLOTTED = 100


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
        "trend": charts.plot([win.over_par for win in wins]),
        "mean_of": charts.MEAN_OF,
        "sheet": _sheet(owner, month_asked(request)),
        "puzzles": _puzzles(owner),
    }
    return render(request, "profiles/profile.html", context)


def _puzzles(owner: Player) -> dict[str, Any] | None:
    """The plot counts from the round hundred under the lowest rating."""
    answers = list(answers_of(owner)[:PUZZLES_PLOTTED])[::-1]
    if not answers:
        return None
    ratings = [round(answer.rating) for answer in answers]
    base = min(ratings) // 100 * 100
    return {
        "first": ratings[0],
        "rating": ratings[-1],
        "count": len(answers),
        "right": sum(answer.right for answer in answers),
        "since": answers[0].answered_at,
        "until": answers[-1].answered_at,
        "base": base,
        "plot": charts.plot([rating - base for rating in ratings]),
    }


def _sheet(owner: Player, month: Period) -> dict[str, Any]:
    played = {record.day: record for record in records.day_records(owner, month.first, month.last)}
    return month_sheet(month, records.first_day(owner) or month.first, played.get)


# Also how long a name may linger in caches after its player has gone private.
CARD_CACHE_SECONDS = 3600


@require_safe
def result_page(request: HttpRequest, language: str, token: str) -> HttpResponse:
    """In the reader's language. A chat's crawler names none, and gets the sender's."""
    attempt = _attempt(language, token)
    if "Accept-Language" not in request.headers and settings.LANGUAGE_COOKIE_NAME not in request.COOKIES:
        translation.activate(language)
    card = reverse("result-card", args=[translation.get_language(), token])
    context = {
        "result": describe(attempt),
        "card": card,
        "card_url": request.build_absolute_uri(card),
        "card_size": SIZE,
        "same_deal": _same_deal(attempt),
        "is_perfect": Outcome(attempt).is_perfect,
        "closing": attempt.daily and closing_notice(attempt.daily),
    }
    return render(request, "profiles/result.html", context)


@require_safe
def result_card(request: HttpRequest, language: str, token: str) -> HttpResponse:
    attempt = _attempt(language, token)
    translation.activate(language)
    result = describe(attempt)
    etag = f'"{sha256(repr(result).encode()).hexdigest()[:24]}"'
    response = get_conditional_response(request, etag) or HttpResponse(draw_card(result), content_type="image/png")
    response["ETag"] = etag
    if settings.KABALE_SIGNUP == "open":
        patch_cache_control(response, public=True, max_age=CARD_CACHE_SECONDS)
    else:  # no proxy may hand it to an outsider, nor a browser after sign-out
        patch_cache_control(response, private=True, no_store=True)
    return response


def _attempt(language: str, token: str) -> Attempt:
    if language not in dict(settings.LANGUAGES):
        raise not_found()
    return shared_attempt(token)


def _same_deal(attempt: Attempt) -> str | None:
    """Where the reader can play it, if it is a deal that anybody can get."""
    if attempt.game not in offered_games():
        return None
    table = reverse("play", args=[attempt.game])
    if daily := attempt.daily:
        if daily.closed:
            return f"{table}?day={daily.day}"
        return table if timezone.now() < daily.ends_at else None
    return None if attempt.number is None else f"{table}?deal={attempt.number}"
