"""The ways into a league: founding one, and an invitation."""

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.visitors import current_account
from kabale.refusals import RefusalError
from leaderboards.leagues.models import MAX_NAME_LENGTH
from leaderboards.leagues.services import membership, owning


@require_http_methods(["GET", "HEAD", "POST"])
def leagues(request: HttpRequest) -> HttpResponse:
    player, name, refusal = current_account(request), request.POST.get("name", ""), None
    if request.method == "POST":
        try:
            return redirect(owning.found(player, name))
        except RefusalError as error:
            refusal = error
    context = {
        "account": player,
        "leagues": membership.leagues_of(player).annotate(size=Count("memberships")) if player else [],
        "name": name,
        "longest": MAX_NAME_LENGTH,
        "refusal": refusal,
    }
    return render(request, "leagues/leagues.html", context, status=refusal.status if refusal else 200)


@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    """It shows the league's name and size. Joining takes a press, since it shows the player's results to others."""
    player = current_account(request)
    try:
        league = membership.invited_to(invite)
        if request.method == "POST":
            membership.join(player, invite)
            messages.success(request, _("Welcome to %(league)s!") % {"league": league.name})
            return redirect(league)
    except RefusalError as refusal:
        return render(request, "leagues/refused.html", {"refusal": refusal}, status=refusal.status)
    members = membership.member_ids(league.pk)
    if player and player.pk in members:
        return redirect(league)
    return render(request, "leagues/invitation.html", {"league": league, "size": len(members), "account": player})
