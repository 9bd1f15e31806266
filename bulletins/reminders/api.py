from functools import cache
from typing import Annotated
from zoneinfo import available_timezones

from django.http import HttpRequest
from django.http.request import split_domain_port
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from ninja import Field, Router, Schema, Status

from accounts.api import BROWSER_AUTH
from accounts.visitors import current_player, ensure_player
from bulletins.reminders import push, services
from kabale.api import REFUSALS
from kabale.refusals import RefusalError
from kabale.throttle import throttle

router = Router(tags=["reminders"], auth=BROWSER_AUTH)

_zones = cache(available_timezones)


class Keys(Schema):
    p256dh: str = Field(max_length=88, pattern=r"^[A-Za-z0-9_=-]+$")
    auth: str = Field(max_length=24, pattern=r"^[A-Za-z0-9_=-]+$")


class Device(Schema):
    endpoint: str = Field(max_length=1000, pattern=r"^[!-~]+$")


class Wishes(Device):
    keys: Keys
    hour: Annotated[int, Field(strict=True, ge=0, le=23)] | None
    zone: str
    streak: bool
    tournaments: bool


@router.post("/me/reminders", response={204: None, **REFUSALS})
def ask_for_reminders(request: HttpRequest, body: Wishes) -> Status[None]:
    """`endpoint` and `keys` are the browser's push subscription. `hour` is in `zone`, or null for no daily reminder."""
    if not push.is_push_service(body.endpoint) or not push.are_keys(body.keys.p256dh, body.keys.auth):
        raise RefusalError(422, "invalid", _("We cannot send reminders to this browser."))
    if body.zone not in _zones():
        raise RefusalError(422, "invalid", _("“%(field)s” cannot have that value.") % {"field": "zone"})
    known = current_player(request)
    throttle(request, "start", known.pk if known else None)
    wishes = body.model_dump(exclude={"keys"}) | body.keys.model_dump()
    host = split_domain_port(request.get_host())[0]
    services.subscribe(ensure_player(request), **wishes, language=get_language(), site_host=host)
    return Status(204, None)


@router.post("/me/reminders/stop", response={204: None, **REFUSALS})
def stop_reminders(request: HttpRequest, body: Device) -> Status[None]:
    if player := current_player(request):
        player.subscriptions.filter(endpoint=body.endpoint).delete()
    return Status(204, None)
