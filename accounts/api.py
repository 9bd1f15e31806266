"""Who may call the API, and the account's own routes, which take a browser's cookies and never a token."""

from typing import Annotated, Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema
from ninja.security import APIKeyCookie, HttpBearer
from ninja.utils import check_csrf
from pydantic import Field, StrictBool, StrictInt, StringConstraints

from accounts.models import Player
from accounts.services import personal_data, preferences
from accounts.services.tokens import mark_as_bot
from accounts.visitors import current_account, current_player, token_of
from kabale.api import REFUSALS
from kabale.days import today
from kabale.downloads import Download
from kabale.refusals import RefusalError
from kabale.throttle import throttle

_PLAYING = ("/api/v1/attempts", "/api/v1/races")


class TokenAuth(HttpBearer):
    """A personal token. No browser sends one unasked, so there is no CSRF to check."""

    def __call__(self, request: HttpRequest) -> bool | None:
        secret = token_of(request)
        return None if secret is None else self.authenticate(request, secret)

    def authenticate(self, request: HttpRequest, token: str) -> bool:
        player = current_player(request)
        if player is None:
            raise RefusalError(401, "bad_token", _("That token is unknown or has been revoked."))
        if not player.is_bot and request.method == "POST" and request.path_info.startswith(_PLAYING):
            mark_as_bot(player)
        return True


class CookieAuth(APIKeyCookie):
    """Admits guests too, and checks CSRF for all. A route that has no other way in refuses tokens."""

    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: str | None) -> bool:
        if token_of(request) is not None:
            raise RefusalError(403, "not_by_token", _("A token can play, but cannot manage the account."))
        if check_csrf(request):
            raise RefusalError(403, "csrf", _("This page is out of date. Reload it and try again."))
        return True


BROWSER_AUTH = CookieAuth(csrf=False)
API_AUTH = [TokenAuth(), BROWSER_AUTH]


router = Router(tags=["accounts"], auth=BROWSER_AUTH)

OptionName = Annotated[str, StringConstraints(pattern=r"^[a-zA-Z][a-zA-Z0-9_-]{0,23}$")]
OptionText = Annotated[str, StringConstraints(strict=True, pattern=r"^[a-zA-Z0-9_.-]{0,24}$")]
OptionNumber = Annotated[StrictInt, Field(ge=-(2**31), lt=2**31)]


class Options(Schema):
    options: dict[OptionName, StrictBool | OptionNumber | OptionText]


@router.get("/me/options", response={200: Options, **REFUSALS})
def get_options(request: HttpRequest) -> dict[str, Any]:
    return {"options": _signed_in(current_account(request)).options}


@router.patch("/me/options", response={200: Options, **REFUSALS})
def change_options(request: HttpRequest, body: Options) -> dict[str, Any]:
    """Sets the options that it names, and keeps the others. A guest's options stay on the device."""
    account = _signed_in(current_account(request))
    if body.options.get("language", settings.LANGUAGE_CODE) not in dict(settings.LANGUAGES):
        raise RefusalError(422, "invalid", _("The site does not speak that language."))
    preferences.change_options(account, body.options)
    return {"options": account.options}


@router.get("/me/export", response={200: dict[str, Any], **REFUSALS}, url_name="export")
def export_my_data(request: HttpRequest) -> Download:
    """Everything stored about the caller, who may be a guest. `kabale verify` reads it."""
    player = _signed_in(current_player(request))
    throttle(request, "export", player.pk)
    return Download(personal_data.export(player), f"kabale-{today()}.json")


def _signed_in(player: Player | None) -> Player:
    if player is None:
        raise RefusalError(401, "sign_in", _("Sign in first."))
    return player
