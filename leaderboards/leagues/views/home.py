"""A league's own page."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from accounts.visitors import current_player
from games.services.dailies import todays_dailies
from leaderboards.leagues.overview import draw_overview, season_asked
from leaderboards.leagues.services.membership import league_for


@require_safe
def league(request: HttpRequest, league_id: UUID) -> HttpResponse:
    player = current_player(request)
    league, dailies = league_for(player, league_id), todays_dailies()
    season_kind = season_asked(request)
    context = {
        "league": league,
        "player": player,
        "size": league.memberships.count(),
        "link": request.build_absolute_uri(league.invitation_path),
        "season_kind": season_kind,
        "overview": draw_overview(league, dailies, season_kind),
        "games": [daily.game for daily in dailies],
    }
    return render(request, "leagues/league.html", context)
