"""What a response tells the browser about its player: cookies, their renewal, and what to forget at sign-out.

Where an account has been signed in, wrong passwords are counted apart from strangers' guesses. For that the device
cookie holds a random id and a mark for each account. A mark cannot be forged, and tells nobody whose it is.
"""

import json
import secrets
import time
from datetime import timedelta
from typing import Any
from urllib.parse import quote

from allauth.usersessions.models import UserSession
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.crypto import salted_hmac
from django.utils.deprecation import MiddlewareMixin

from accounts.models import Player
from accounts.services.preferences import change_options
from accounts.visitors import GUEST_COOKIE, INVITATION_COOKIE, Visit, token_of, visit_of

# Read by device.js: "<whose device this is>" for a guest, "<whose>.<options as JSON>" for an account.
OWNER_COOKIE = "owner"
RENEWED_AT = "renewed_at"
FORGET_STORAGE = '"storage"'
DEVICE_COOKIE = "device"
MOST_ACCOUNTS = 40  # a classroom's computer
_DAY = timedelta(days=1)


class DeviceMiddleware(MiddlewareMixin):
    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        visit = visit_of(request)
        if token_of(request) is not None or response.status_code >= 500:
            return response
        account = _account_if_known(request, response, visit)
        if account:
            _keep_account(request, response, account, visit)
        elif visit.signed_out or (request.session.accessed and "." in request.COOKIES.get(OWNER_COOKIE, "")):
            # The second case is a device that was signed out from elsewhere.
            _forget_player(response)
        elif visit.player and _seen(visit.player):
            visit.guest_id = visit.player.guest_id
        if visit.guest_id:
            response.set_signed_cookie(GUEST_COOKIE, visit.guest_id.hex, httponly=True, **cookie_terms())
        if (account or visit.player) and not response.has_header("Cache-Control"):
            # Or the back button would show it to the next person.
            patch_cache_control(response, private=True, no_store=True)
        return response


def cookie_terms(max_age: int | None = settings.SESSION_COOKIE_AGE) -> dict[str, Any]:
    return {"max_age": max_age, "samesite": "Lax", "secure": settings.SESSION_COOKIE_SECURE}


def _account_if_known(request: HttpRequest, response: HttpResponse, visit: Visit) -> Player | None:
    """A response that never asked who is there, such as a health check's, costs no query here either."""
    if visit.known:
        return visit.player if visit.player and not visit.player.is_guest else None
    matters = request.session.accessed or settings.LANGUAGE_COOKIE_NAME in response.cookies
    return request.user if matters and isinstance(request.user, Player) else None


def _keep_account(request: HttpRequest, response: HttpResponse, account: Player, visit: Visit) -> None:
    renew = time.time() - request.session.get(RENEWED_AT, 0) > _DAY.total_seconds()
    if renew:
        request.session[RENEWED_AT] = int(time.time())
        UserSession.objects.create_from_request(request)
        _seen(account)
    if renew or visit.signed_in:
        known = _cookie_with(request, account, signed_in_now=visit.signed_in)
        response.set_cookie(DEVICE_COOKIE, known, httponly=True, **cookie_terms())
    if visit.signed_in:
        for spent in {GUEST_COOKIE, INVITATION_COOKIE} & request.COOKIES.keys():
            response.delete_cookie(spent, samesite="Lax")
    _note_language(request, response, account, visit)
    alias = salted_hmac("accounts.device", str(account.pk)).hexdigest()[:12]
    owner = f"{alias}.{quote(json.dumps(account.options, separators=(',', ':')), safe='')}"
    if renew or request.COOKIES.get(OWNER_COOKIE) != owner:
        response.set_cookie(OWNER_COOKIE, owner, **cookie_terms())
        if (language := account.options.get("language")) in dict(settings.LANGUAGES):
            response.set_cookie(settings.LANGUAGE_COOKIE_NAME, language, **cookie_terms())


def _note_language(request: HttpRequest, response: HttpResponse, account: Player, visit: Visit) -> None:
    """The account takes a language that is being chosen now, or the guest's if it has none of its own."""
    language = None
    if chosen := response.cookies.get(settings.LANGUAGE_COOKIE_NAME):
        language = chosen.value
    elif visit.signed_in and "language" not in account.options:
        language = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME)
    if language and language in dict(settings.LANGUAGES) and language != account.options.get("language"):
        change_options(account, {"language": language})


def _forget_player(response: HttpResponse) -> None:
    # Browsers heed this header only over HTTPS. Elsewhere device.js clears up, on seeing a new owner.
    response["Clear-Site-Data"] = FORGET_STORAGE
    response.set_cookie(OWNER_COOKIE, secrets.token_hex(6), **cookie_terms())
    response.delete_cookie(settings.LANGUAGE_COOKIE_NAME, samesite="Lax")
    patch_cache_control(response, private=True, no_store=True)


def _seen(player: Player) -> bool:
    """Notes that the player is still about, at most once a day."""
    now = timezone.now()
    return now - player.last_seen > _DAY and bool(Player.objects.filter(pk=player.pk).update(last_seen=now))


def failure_count_for(request: HttpRequest, account: Player) -> str:
    """Which count a wrong password from this device goes to.

    Only a sign-in since the password was set earns a count of its own. Otherwise one who knew an earlier password,
    or found a device signed in, could collect cookies and have ten guesses with each.
    """
    device, marks = _read_marks(request)
    if _mark(device, account, account.password) in marks:
        return f"device:{account.pk}:{device}"
    return f"known:{account.pk}" if _mark(device, account) in marks else f"account:{account.pk}"


def _cookie_with(request: HttpRequest, account: Player, *, signed_in_now: bool) -> str:
    device, marks = _read_marks(request)
    own = [_mark(device, account), *([_mark(device, account, account.password)] if signed_in_now else [])]
    return ".".join([device, *list(dict.fromkeys(own + marks))[: 2 * MOST_ACCOUNTS]])


def _read_marks(request: HttpRequest) -> tuple[str, list[str]]:
    device, *marks = request.COOKIES.get(DEVICE_COOKIE, "").split(".")
    if len(device) == 16 and all(part.isascii() and part.isalnum() for part in (device, *marks)):
        return device, marks
    return secrets.token_hex(8), []


def _mark(device: str, account: Player, password_hash: str = "") -> str:
    marked = f"{device}:{account.pk}:{password_hash}"
    return salted_hmac("accounts.device_cookie", marked, algorithm="sha256").hexdigest()[:16]
