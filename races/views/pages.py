"""What there is to see of races. The same address is a race's lobby, its progress and its standings."""

from datetime import timedelta
from typing import Any
from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.engine.catalog import GAMES
from games.models import Status
from games.review.viewer import Track
from games.services.dailies import offered_games
from games.wording import say
from races.models import Phase
from races.replies import RaceView, view_of
from races.services import lobby
from races.services.finding import race_for, races_of
from races.services.replays import attempt_to_replay
from races.services.running import TIME_LIMIT
from races.services.seats import Seat, seat_of, seats_of

LISTED_RACES = 10


@require_safe
def races(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    context = {
        "games": offered_games(),
        "mine": races_of(player)[:LISTED_RACES] if player else [],
        "fewest": lobby.MIN_RACERS,
        "most": lobby.MAX_RACERS,
        "minutes": TIME_LIMIT // timedelta(minutes=1),
    }
    return render(request, "races/races.html", context)


@require_safe
@never_cache
def race(request: HttpRequest, race_id: UUID) -> HttpResponse:
    player = current_player(request)
    view = view_of(race_for(player, race_id).pk)
    seat = seat_of(player, view.seats)
    if _belongs_at_the_table(view, seat):
        return redirect("race-table", race_id)
    context = _context(view, seat) | {"first": next(iter(view.shared["players"]), None)}
    if view.phase == Phase.LOBBY:
        context |= {
            "link": request.build_absolute_uri(view.race.get_absolute_url()),
            "may_host": lobby.may_host(seat, view.seats),
            "enough": len(view.seats) >= lobby.MIN_RACERS,
            "free_seats": lobby.MAX_RACERS - len(view.seats),
            "expected": _expected(view),
        }
    return render(request, "races/race.html", context)


@require_safe
@never_cache
def table(request: HttpRequest, race_id: UUID) -> HttpResponse:
    """It holds no card. The table asks for them like any other, and gets none before the start."""
    player = current_player(request)
    view = view_of(race_for(player, race_id).pk)
    seat = seat_of(player, view.seats)
    if seat is None or not _belongs_at_the_table(view, seat):
        return redirect(view.race)
    context = _context(view, seat) | {"attempt_id": seat.attempt_id, "rules": GAMES[view.race.game]}
    return render(request, "races/table.html", context)


@require_safe
def replay(request: HttpRequest, race_id: UUID, seat: int) -> HttpResponse:
    """Beside it runs the viewer's own game, or else the winner's."""
    player = current_player(request)
    view = view_of(race_for(player, race_id).pk)
    tracks = [_track(view, seat)]
    own = seat_of(player, view.seats)
    others = [*([own.id] if own else []), *(line["seat"] for line in view.shared["players"])]
    tracks += [_track(view, other) for other in [other for other in others if other != seat][:1]]
    context = {"race": view.race, "seat": seat, "name": tracks[0].label, "tracks": tracks}
    return render(request, "races/replay.html", context)


def _belongs_at_the_table(view: RaceView, seat: Seat | None) -> bool:
    return bool(seat and seat.status == Status.PLAYING and view.phase != Phase.OVER)


def _context(view: RaceView, seat: Seat | None) -> dict[str, Any]:
    race, now, millisecond = view.race, timezone.now(), timedelta(milliseconds=1)
    context = {"race": race, "phase": view.phase, "state": view.shown_at(seat), "name": say(GAMES[race.game].name)}
    if race.starts_at and race.closes_at:
        context |= {
            "starts_in_ms": (race.starts_at - now) // millisecond,
            "closes_in_ms": (race.closes_at - now) // millisecond,
            "left_ms": (race.closes_at - max(now, race.starts_at)) // millisecond,
        }
    return context


def _expected(view: RaceView) -> list[str]:
    """Those of the last race who have not come to its rematch."""
    here = {seat.player_id for seat in view.seats}
    last = seats_of(view.race.rematch_of_id) if view.race.rematch_of_id else []
    return [seat.name for seat in last if seat.player_id and seat.name and seat.player_id not in here]


def _track(view: RaceView, seat_id: int) -> Track:
    attempt = attempt_to_replay(view.race, seat_id)
    name = next(seat.name for seat in view.seats if seat.id == seat_id)
    return Track(name or _("Deleted player"), attempt.deal, attempt.legal_entries)
