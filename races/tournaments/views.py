"""A tournament's pages and buttons. The same address gathers for it, follows its rounds and shows its podium."""

from collections.abc import Callable
from typing import Any
from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.links import site_link
from accounts.models import Player
from accounts.visitors import current_account, current_player
from kabale.background import enqueue
from kabale.refusals import RefusalError, or_404
from leaderboards.leagues.services import owned_league
from races import replies as race_replies
from races.entrants import entrant, throttled
from races.models import Tournament
from races.services import seat_of
from races.tournaments import services
from races.tournaments.calendar import as_calendar
from races.tournaments.forms import PlanForm
from races.tournaments.replies import TournamentView, view_of, with_winners
from races.tournaments.tasks import stock_tournaments
from races.views import belongs_at_the_table, context_of

LISTED = 20
LEADERS = 20  # of the table, unless all of it is asked for


@require_safe
def tournaments(request: HttpRequest) -> HttpResponse:
    own = services.tournaments_of(current_player(request))
    context = {
        "coming": services.coming(own)[:LISTED],
        "played": with_winners(list(services.played(own)[:LISTED])),
        "seats": services.SEATS,
    }
    return render(request, "tournaments/tournaments.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
def plan(request: HttpRequest) -> HttpResponse:
    league_id, refusal = request.GET.get("league"), None
    league = owned_league(current_player(request), league_id, lock=False) if league_id else None
    form = PlanForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        try:
            tournament = services.plan(throttled(request), league=league_id, **form.plan())
        except RefusalError as error:
            refusal = error
        else:
            enqueue(stock_tournaments)
            return redirect(tournament)
    context = {"form": form, "league": league, "account": current_account(request), "refusal": refusal}
    return render(
        request, "tournaments/plan.html", context, status=refusal.status if refusal else 422 if form.errors else 200
    )


@require_safe
@never_cache
def tournament(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    player = current_player(request)
    view = view_of(services.tournament_for(player, tournament_id))
    context = _context(view, player, whole="all" in request.GET)
    context["link"] = site_link(request, view.tournament.get_absolute_url())
    if view.race:
        round_view = race_replies.view_of(view.race.pk)
        seat = seat_of(player, round_view.seats)
        if belongs_at_the_table(round_view, seat):
            return redirect("race-table", view.race.pk)
        context |= context_of(round_view, seat)
    return render(request, "tournaments/tournament.html", context)


def _context(view: TournamentView, player: Player | None, *, whole: bool) -> dict[str, Any]:
    tournament, line = view.tournament, view.line_of(player)
    lines = view.lines if whole else race_replies.around(view.lines, line and view.lines.index(line), LEADERS)
    has_rounds_left = view.status != "over" and (view.next_round_at or tournament.rounds_dealt < len(tournament.games))
    later = services.coming(Tournament.objects.filter(series=tournament.series, starts_at__gt=tournament.starts_at))
    return {
        "tournament": tournament,
        "view": view,
        "news": view.shared() | view.own_fields(line),
        "line": line,
        "lines": lines,
        "rounds": [(race, view.attempt_of(line, race)) for race in view.rounds],
        "is_in": line and not line.has_left,
        "has_rounds_left": has_rounds_left,
        "is_full": not line and len(view.lines) >= services.SEATS,
        "next_game": has_rounds_left and tournament.games[(view.begun and view.begun.round) or 0],
        "may_cancel": not view.rounds and view.status == "waiting" and services.may_cancel(player, tournament),
        "next_week": later.last() if view.status == "over" else None,
    }


@require_safe
def latest(request: HttpRequest, series: UUID) -> HttpResponse:
    """A weekly tournament's lasting address, which its calendar file has."""
    weeks = Tournament.objects.filter(series=series).order_by("starts_at")
    found = or_404(services.coming(weeks).first() or weeks.last())
    return redirect(services.tournament_for(current_player(request), found.pk))


@require_safe
def calendar(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    tournament = services.tournament_for(current_player(request), tournament_id)
    path = (
        reverse("tournament-series", args=[tournament.series]) if tournament.weekly else tournament.get_absolute_url()
    )
    headers = {"Content-Disposition": 'attachment; filename="tournament.ics"'}
    return HttpResponse(
        as_calendar(tournament, site_link(request, path)), "text/calendar; charset=utf-8", headers=headers
    )


def _button(act: Callable[[HttpRequest, UUID], HttpResponse]) -> Callable[..., HttpResponse]:
    """The clock moves a tournament on under its buttons, so one that came too late shows it as it is now, and why."""

    @require_POST
    def view(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
        try:
            return act(request, tournament_id)
        except RefusalError as refusal:
            if refusal.status != 409:
                raise
            messages.warning(request, refusal.message)
            return redirect("tournament", tournament_id)

    return view


@_button
def join(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return redirect(services.join(entrant(request, tournament_id, services.tournament_for), tournament_id))


@_button
def leave(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    return redirect(services.leave(throttled(request), tournament_id))


@_button
def cancel(request: HttpRequest, tournament_id: UUID) -> HttpResponse:
    cancelled = services.cancel(current_player(request), tournament_id)
    messages.success(request, _("The tournament is cancelled."))
    return redirect(cancelled.league or "tournaments")
