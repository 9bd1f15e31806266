"""Who is behind a request that changes a race, from a page or through the API."""

from collections.abc import Callable
from uuid import UUID

from django.http import HttpRequest

from accounts.models import Player
from accounts.visitors import current_player, ensure_player
from kabale.throttle import throttle
from races.services import race_for


def throttled(request: HttpRequest) -> Player | None:
    player = current_player(request)
    throttle(request, "start", player.pk if player else None)
    return player


def entrant(
    request: HttpRequest, contest_id: UUID | str | None = None, find: Callable[[None, UUID | str], object] = race_for
) -> Player:
    """The player who asks for a seat. A guest gets a row, unless `find` refuses a guest the race or tournament."""
    player = throttled(request)
    if player is None and contest_id:
        find(None, contest_id)
    return player or ensure_player(request)
