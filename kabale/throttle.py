"""Rate limits, counted in the cache so that all processes share them."""

import time

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from kabale.refusals import RefusalError

WINDOW_SECONDS = 60
PER_MINUTE = {"start": 60, "move": 900, "tip": 400, "review": 30}


def client_address(request: HttpRequest) -> str:
    return str(request.META.get("REMOTE_ADDR", ""))


def throttle(request: HttpRequest, action: str, player_id: int | None) -> None:
    """Counts one `action`, and refuses it with 429 past the limit."""
    if not settings.KABALE_RATE_LIMITS:
        return
    window, elapsed = divmod(int(time.time()), WINDOW_SECONDS)
    key = f"throttle:{action}:{player_id or client_address(request)}:{window}"
    cache.add(key, 0, 2 * WINDOW_SECONDS)
    if cache.incr(key) > PER_MINUTE[action]:
        message = _("That was too many at once. Wait a moment and try again.")
        raise RefusalError(429, "too_many", message, retry_after=WINDOW_SECONDS - elapsed)
