"""Telling when a browser plays a daily that it has already seen into.

For each open daily, a cookie names the games in which the browser has finished it, or had a Tip or unseen cards. The
cookie ends when the day closes. It is not signed, since its holder could as well throw it away.
"""

import re

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

from accounts.models import Player
from games.models import Attempt, Daily, Status
from games.secrecy import would_coach

MOST_GAMES = 40  # a classroom's computer


def remember(request: HttpRequest, response: HttpResponse, attempt: Attempt) -> None:
    daily = attempt.daily
    if daily is None or daily.closed:
        return
    seen = _seen(request, daily)
    if attempt.pk.hex not in seen and _gave_away(attempt):
        response.set_cookie(
            _cookie_of(daily),
            ".".join([attempt.pk.hex, *seen][:MOST_GAMES]),
            expires=daily.closes_at,
            path="/api/",
            httponly=True,
            samesite="Lax",
            secure=settings.SESSION_COOKIE_SECURE,
        )


def mark_if_rehearsed(request: HttpRequest, attempt: Attempt) -> None:
    """Another account's games are no rehearsal, since a family may share a tablet. A guest's or a deleted one is."""
    if attempt.daily is None or not attempt.ranked or attempt.over or attempt.rehearsed:
        return
    earlier = set(_seen(request, attempt.daily)) - {attempt.pk.hex}
    if not earlier:
        return
    of_accounts = Attempt.objects.filter(pk__in=earlier, player__username__isnull=False)
    if of_accounts.exclude(player=attempt.player_id).count() < len(earlier):
        Attempt.objects.filter(pk=attempt.pk, status=attempt.status).update(rehearsed=True)


def mark_before_carrying_over(guest: Player, player: Player) -> None:
    """The account's games in play at dailies that the guest, on whatever device, has seen into."""
    seen = [attempt.daily_id for attempt in guest.attempts.filter(closes_at__gt=timezone.now()) if _gave_away(attempt)]
    player.attempts.filter(daily__in=seen, ranked=True, status=Status.PLAYING).update(rehearsed=True)


def _gave_away(attempt: Attempt) -> bool:
    """The end of a game gives its review, unless that is held back."""
    return attempt.saw_ahead or (attempt.over and not would_coach(attempt))


def _seen(request: HttpRequest, daily: Daily) -> list[str]:
    return re.findall("[0-9a-f]{32}", request.COOKIES.get(_cookie_of(daily), ""))[:MOST_GAMES]


def _cookie_of(daily: Daily) -> str:
    return f"seen-{daily.commitment[:12]}"
