"""The buttons of a race's page. They are plain forms, and lead back to the race."""

from collections.abc import Callable
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.views.decorators.http import require_POST

from accounts.visitors import current_player
from kabale.refusals import RefusalError
from races.entrants import entrant, throttled
from races.models import Race
from races.services import lobby, running


@require_POST
def open_lobby(request: HttpRequest) -> HttpResponse:
    return redirect(lobby.open_lobby(entrant(request), request.POST.get("game", ""), request.POST.get("league")))


@require_POST
def join(request: HttpRequest, race_id: UUID) -> HttpResponse:
    return _act(request, race_id, lambda: lobby.join(entrant(request, race_id), race_id))


@require_POST
def leave(request: HttpRequest, race_id: UUID) -> HttpResponse:
    return _act(request, race_id, lambda: lobby.leave(current_player(request), race_id))


@require_POST
def remove(request: HttpRequest, race_id: UUID, seat: int) -> HttpResponse:
    return _act(request, race_id, lambda: lobby.remove(current_player(request), race_id, seat))


@require_POST
def start(request: HttpRequest, race_id: UUID) -> HttpResponse:
    return _act(request, race_id, lambda: running.start(throttled(request), race_id))


@require_POST
def rematch(request: HttpRequest, race_id: UUID) -> HttpResponse:
    return _act(request, race_id, lambda: lobby.rematch(throttled(request), race_id))


def _act(request: HttpRequest, race_id: UUID, action: Callable[[], Race]) -> HttpResponse:
    """A lobby changes under its buttons, so one that came at a bad time shows the race as it is now, and why."""
    try:
        return redirect(action())
    except RefusalError as refusal:
        if refusal.status not in (409, 503):
            raise
        messages.warning(request, refusal.message)
        return redirect("race", race_id)
