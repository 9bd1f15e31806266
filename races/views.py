"""A race's pages and buttons. The same address is its lobby, its progress and its standings."""

from collections.abc import Callable
from datetime import timedelta
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.visitors import current_player
from games.engine.catalog import GAMES
from games.models import Status
from games.review.views import Track
from games.secrecy import reveal
from games.services.dailies import offered_games
from games.wording import say
from kabale.refusals import RefusalError
from races import services
from races.entrants import entrant, throttled
from races.models import Phase, Race
from races.replies import RaceView, view_of

LISTED_RACES = 10


@require_safe
def races(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "games": offered_games(),
        "mine": services.races_of(player)[:LISTED_RACES] if player else [],
        "fewest": services.MIN_RACERS,
        "most": services.MAX_RACERS,
        "minutes": services.TIME_LIMIT // timedelta(minutes=1),
    }
    return render(request, "races/races.html", context)


@require_safe
@never_cache
def race(request: HttpRequest, race_id: UUID) -> HttpResponse:
    view, seat = _view_and_seat(request, race_id)
    if belongs_at_the_table(view, seat):
        return redirect("race-table", race_id)
    if view.race.tournament and view.phase != Phase.OVER:
        return redirect(view.race.tournament)
    context = context_of(view, seat) | {"first": next(iter(view.shared["players"]), None)}
    if seat is None and view.phase != Phase.OVER and (player := current_player(request)):
        context["was_removed"] = view.race.removed.contains(player)
    if view.race.tournament_id:
        points = {seat.id: seat.points for seat in view.seats}
        context["rows"] = [row | {"points": points[row["seat"]]} for row in view.shared["players"]]
    if view.phase == Phase.LOBBY:
        context |= {
            "link": request.build_absolute_uri(view.race.get_absolute_url()),
            "may_host": services.may_host(seat, view.seats),
            "enough": len(view.seats) >= services.MIN_RACERS,
            "free_seats": services.MAX_RACERS - len(view.seats),
            "expected": _expected(view),
        }
    return render(request, "races/race.html", context)


@require_safe
@never_cache
def table(request: HttpRequest, race_id: UUID) -> HttpResponse:
    """It holds no card. The table asks for them like any other, and gets none before the start."""
    view, seat = _view_and_seat(request, race_id)
    if seat is None or not belongs_at_the_table(view, seat):
        return redirect(view.race)
    context = context_of(view, seat) | {"attempt_id": seat.attempt_id, "rules": GAMES[view.race.game]}
    context["way_out"] = (view.race.tournament or view.race).get_absolute_url()
    return render(request, "races/table.html", context)


@require_safe
def replay(request: HttpRequest, race_id: UUID, seat: int) -> HttpResponse:
    """Beside it runs the viewer's own game, or else the winner's."""
    view, own = _view_and_seat(request, race_id)
    tracks = [_track(view, seat)]
    others = [*([own.id] if own else []), *(row["seat"] for row in view.shared["players"])]
    tracks += [_track(view, other) for other in [other for other in others if other != seat][:1]]
    context = {"race": view.race, "seat": seat, "name": tracks[0].label, "tracks": tracks}
    context["own_attempt"] = own.attempt_id if own and own.id == seat else None
    return render(request, "races/replay.html", context)


def _view_and_seat(request: HttpRequest, race_id: UUID) -> tuple[RaceView, services.Seat | None]:
    player = current_player(request)
    view = view_of(services.race_for(player, race_id).pk)
    return view, services.seat_of(player, view.seats)


def belongs_at_the_table(view: RaceView, seat: services.Seat | None) -> bool:
    return bool(seat and seat.status == Status.PLAYING and view.phase != Phase.OVER)


def context_of(view: RaceView, seat: services.Seat | None) -> dict[str, Any]:
    race, now, millisecond = view.race, timezone.now(), timedelta(milliseconds=1)
    state, rows = view.shown_at(seat), view.shared["players"]
    if race.tournament_id:
        state = state | {"players": view.narrowed()[seat.id if seat else None]}
    context = {"race": race, "phase": view.phase, "state": state, "name": say(GAMES[race.game].name), "rows": rows}
    context["own"] = next((row for row in rows if seat and row["seat"] == seat.id), None)
    if race.starts_at and race.closes_at:
        context |= {
            "starts_in_ms": (race.starts_at - now) // millisecond,
            "closes_in_ms": (race.closes_at - now) // millisecond,
            "left_ms": (race.closes_at - max(now, race.starts_at)) // millisecond,
        }
    return context


def _expected(view: RaceView) -> list[services.Seat]:
    """Those of the last race who have not come to its rematch."""
    here = {seat.player_id for seat in view.seats}
    last = services.seats_of(view.race.rematch_of_id) if view.race.rematch_of_id else []
    return [seat for seat in last if seat.player_id and seat.name and seat.player_id not in here]


def _track(view: RaceView, seat_id: int) -> Track:
    attempt = services.attempt_to_replay(view.race, seat_id)
    name = next(seat.name for seat in view.seats if seat.id == seat_id)
    return Track(name or _("Deleted player"), reveal(attempt), attempt.legal_entries)


# The buttons of a race's page. They are plain forms, and lead back to the race.


@require_POST
def open_lobby(request: HttpRequest) -> HttpResponse:
    return redirect(services.open_lobby(entrant(request), request.POST.get("game", ""), request.POST.get("league")))


def _button(act: Callable[..., Race]) -> Callable[..., HttpResponse]:
    """A lobby changes under its buttons, so one that came at a bad time shows the race as it is now, and why."""

    @require_POST
    def view(request: HttpRequest, race_id: UUID, **more: int) -> HttpResponse:
        try:
            return redirect(act(request, race_id, **more))
        except RefusalError as refusal:
            if refusal.status not in (409, 503):
                raise
            messages.warning(request, refusal.message)
            return redirect("race", race_id)

    return view


join = _button(lambda request, race_id: services.join(entrant(request, race_id), race_id))
leave = _button(lambda request, race_id: services.leave(current_player(request), race_id))
remove = _button(lambda request, race_id, seat: services.remove(current_player(request), race_id, seat))
start = _button(lambda request, race_id: services.start(throttled(request), race_id))
rematch = _button(lambda request, race_id: services.rematch(throttled(request), race_id))
