"""Who is asking: an account, or a guest known by a signed cookie."""

from collections.abc import Callable
from typing import Any
from uuid import UUID, uuid4

from django.contrib.auth.signals import user_logged_in
from django.db import transaction
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token

from accounts.models import Player
from accounts.signals import guest_claimed

GUEST_COOKIE = "guest"
YEAR_SECONDS = 365 * 24 * 3600


def current_player(request: HttpRequest) -> Player | None:
    """The account, or the guest's row if the guest has played. It stores nothing."""
    if isinstance(request.user, Player):
        return request.user
    guest_id = _guest_id(request)
    return Player.objects.filter(guest_id=guest_id).first() if guest_id else None


def ensure_player(request: HttpRequest) -> Player:
    """Like `current_player`, but gives a guest a row."""
    return current_player(request) or Player.objects.get_or_create(guest_id=introduce(request))[0]


def introduce(request: HttpRequest) -> UUID:
    """Has the response set the cookies that playing needs."""
    get_token(request)
    guest_id = request.META["GUEST_ID"] = _guest_id(request) or uuid4()
    return guest_id


def _guest_id(request: HttpRequest) -> UUID | None:
    value = request.get_signed_cookie(GUEST_COOKIE, None)
    return UUID(value) if value else None


def guest_cookie_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[..., HttpResponse]:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if guest_id := request.META.get("GUEST_ID"):
            response.set_signed_cookie(GUEST_COOKIE, guest_id.hex, max_age=YEAR_SECONDS, httponly=True, samesite="Lax")
        return response

    return respond


@receiver(user_logged_in)
@transaction.atomic
def claim_guest(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    guest_id = _guest_id(request)
    if guest_id and (guest := Player.objects.select_for_update().filter(guest_id=guest_id).first()):
        guest_claimed.send(Player, guest=guest, player=user)
        guest.delete()
