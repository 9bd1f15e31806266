"""Rate limits, counted in the cache so that all processes share them."""

import ipaddress
import time
from functools import lru_cache

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest
from django.utils.translation import gettext as _

from kabale.refusals import RefusalError

WINDOW_SECONDS = 60
# For one player. docs/hosting.md lists them.
PER_MINUTE = {
    "start": 60,
    "move": 900,
    "tip": 400,
    "review": 30,
    "puzzle": 120,
    "export": 5,
    "chat": 5,
    "socket": 120,
}
# Visitors whom we cannot tell apart share their address's allowance, and a school has one address.
PLAYERS_TO_AN_ADDRESS = 10


def throttle(request: HttpRequest, action: str, player_id: int | None) -> None:
    """Counts one `action`, and refuses it with 429 past the limit."""
    if settings.KABALE_RATE_LIMITS:
        count_or_refuse(action, player_id, client_address(request))


def count_or_refuse(action: str, player_id: int | None, address: str) -> None:
    window, elapsed = divmod(int(time.time()), WINDOW_SECONDS)
    most = PER_MINUTE[action] * (1 if player_id else PLAYERS_TO_AN_ADDRESS)
    if _count(f"throttle:{action}:{player_id or _network(address)}:{window}") > most:
        message = _("That was too many at once. Wait a moment and try again.")
        raise RefusalError(429, "too_many", message, retry_after=WINDOW_SECONDS - elapsed)


def client_address(request: HttpRequest) -> str:
    """The first middleware has put the client's address here, also behind a proxy."""
    return str(request.META.get("REMOTE_ADDR", ""))


def forwarded_address(peer: str, forwarded_for: str) -> str:
    """The address that our outermost proxy saw. Whatever stands before it is the client's own claim."""
    hops = forwarded_for.split(",")
    if not 0 < settings.KABALE_PROXIES <= len(hops):
        return peer
    return _plainly_written(hops[-settings.KABALE_PROXIES][:100]) or peer


@lru_cache(maxsize=4096)
def _plainly_written(address: str) -> str | None:
    try:
        return str(ipaddress.ip_address(address.strip().partition("%")[0]))
    except ValueError:
        return None


def _network(address: str) -> str:
    """One IPv6 customer has a whole /64 to choose from."""
    try:
        parsed = ipaddress.IPv6Address(address)
    except ValueError:
        return address
    return str(parsed.ipv4_mapped or ipaddress.IPv6Network((int(parsed), 64), strict=False))


def _count(key: str) -> int:
    for _try in range(2):  # somebody else may add the key between our two calls
        try:
            return cache.incr(key)
        except ValueError:
            if cache.add(key, 1, 2 * WINDOW_SECONDS):
                break
    return 1
