"""A device cookie: where an account has been signed in, wrong passwords are counted apart from strangers' guesses.

It holds a random id and a mark for each account. A mark cannot be forged, and tells nobody whose it is.
"""

import secrets

from django.http import HttpRequest
from django.utils.crypto import salted_hmac

from accounts.models import Player

DEVICE_COOKIE = "device"
MOST_ACCOUNTS = 40  # a classroom's computer


def failure_count_for(request: HttpRequest, account: Player) -> str:
    """Which count a wrong password from this device goes to.

    Only a sign-in since the password was set earns a count of its own. Otherwise one who knew an earlier password,
    or found a device signed in, could collect cookies and have ten guesses with each.
    """
    device, marks = _read(request)
    if _mark(device, account, account.password) in marks:
        return f"device:{account.pk}:{device}"
    return f"known:{account.pk}" if _mark(device, account) in marks else f"account:{account.pk}"


def cookie_with(request: HttpRequest, account: Player, *, signed_in_now: bool) -> str:
    device, marks = _read(request)
    own = [_mark(device, account), *([_mark(device, account, account.password)] if signed_in_now else [])]
    return ".".join([device, *list(dict.fromkeys(own + marks))[: 2 * MOST_ACCOUNTS]])


def _read(request: HttpRequest) -> tuple[str, list[str]]:
    device, *marks = request.COOKIES.get(DEVICE_COOKIE, "").split(".")
    if len(device) == 16 and all(part.isascii() and part.isalnum() for part in (device, *marks)):
        return device, marks
    return secrets.token_hex(8), []


def _mark(device: str, account: Player, password_hash: str = "") -> str:
    return salted_hmac(__name__, f"{device}:{account.pk}:{password_hash}", algorithm="sha256").hexdigest()[:16]
