"""The account's own routes. They take a browser's cookies, never a token."""

from typing import Annotated, Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja import Router, Schema
from pydantic import Field, StrictBool, StrictInt, StringConstraints

from accounts.authentication import BROWSER_AUTH
from accounts.models import Player
from accounts.services import exporting, preferences
from accounts.visitors import current_account, current_player
from kabale.api import REFUSALS
from kabale.days import today
from kabale.downloads import Download
from kabale.refusals import RefusalError
from kabale.throttle import throttle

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
    return Download(exporting.export(player), f"kabale-{today()}.json")


def _signed_in(player: Player | None) -> Player:
    if player is None:
        raise RefusalError(401, "sign_in", _("Sign in first."))
    return player
