"""All of these are for a league's owner."""

from typing import Any

from django.http import HttpRequest
from ninja import Field, Router, Schema, Status

from accounts.links import site_link
from accounts.visitors import current_player
from bulletins import chats, walls
from bulletins.tasks import post_to_chats
from kabale.api import REFUSALS
from kabale.background import enqueue
from kabale.throttle import throttle

router = Router(tags=["leagues"])


class WallIn(Schema):
    qr: bool | None = Field(None, description="Whether it shows the invitation as a QR code.")


class Address(Schema):
    url: str | None


class WallOut(Address):
    qr: bool


class ChatOut(Schema):
    service: str | None = Field(description="Slack, Teams or Discord. The address is never sent back.")


@router.post("/leagues/{league_id}/wall", response={200: WallOut, **REFUSALS})
def put_wall_up(request: HttpRequest, league_id: str, body: WallIn | None = None) -> dict[str, Any]:
    """The link of a page that needs no sign-in. It stays the same until it is revoked."""
    wall = walls.put_up(current_player(request), league_id, shows_invitation=body.qr if body else None)
    return {"url": site_link(request, wall.get_absolute_url()), "qr": wall.shows_invitation}


@router.post("/leagues/{league_id}/wall/revoke", response={200: WallOut, **REFUSALS})
def revoke_wall(request: HttpRequest, league_id: str) -> dict[str, Any]:
    walls.revoke(current_player(request), league_id)
    return {"url": None, "qr": False}


@router.post("/leagues/{league_id}/chat", response={200: ChatOut, **REFUSALS})
def set_chat(request: HttpRequest, league_id: str, body: Address) -> dict[str, Any]:
    """Sets the chat's webhook, or removes it with null. Posts are in the language of this request."""
    chat = chats.set_chat(current_player(request), league_id, body.url, site_link(request, "/").rstrip("/"))
    return {"service": chat and chat.service}


@router.post("/leagues/{league_id}/chat/try", response={204: None, **REFUSALS})
def try_chat(request: HttpRequest, league_id: str) -> Status[None]:
    """Queues a line for the chat."""
    player = current_player(request)
    throttle(request, "chat", player.pk if player else None)
    chats.try_out(player, league_id)
    enqueue(post_to_chats)
    return Status(204, None)
