"""A league's members and settings. What cannot be taken back is asked about first, on a page of its own."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts.models import Player
from accounts.visitors import current_player
from kabale.refusals import RefusalError
from leaderboards.leagues.models import MAX_NAME_LENGTH, League
from leaderboards.leagues.services import membership, owning


@require_http_methods(["GET", "HEAD", "POST"])
def members(request: HttpRequest, league_id: UUID) -> HttpResponse:
    player = current_player(request)
    league = membership.league_for(player, league_id)
    refusal = None
    if request.method == "POST":
        try:
            return _act(request, player, league)
        except RefusalError as error:
            refusal = error
    context = {
        "league": league,
        "members": membership.members_of(league),
        "is_owner": player and league.owner_id == player.pk,
        "link": request.build_absolute_uri(league.invitation_path),
        "name": request.POST.get("name", league.name),
        "longest": MAX_NAME_LENGTH,
        "most_members": membership.MAX_MEMBERS,
        "refusal": refusal,
    }
    return render(request, "leagues/members.html", context, status=refusal.status if refusal else 200)


def _act(request: HttpRequest, player: Player | None, league: League) -> HttpResponse:
    action, member = request.POST.get("action", ""), request.POST.get("member", "")
    names = {"league": league.name, "member": member}
    if action in ("renew", "remove", "hand-over", "leave") and "sure" not in request.POST:
        context = {"league": league, "action": action, "member": member, "is_owner": league.owner == player}
        return render(request, "leagues/confirm.html", context)
    match action:
        case "rename":
            owning.rename(player, league.pk, request.POST.get("name", ""))
            messages.success(request, _("The league has its new name."))
        case "renew":
            owning.renew_invite(player, league.pk)
            messages.success(request, _("The link is new, and the old one no longer works."))
        case "remove":
            owning.remove_member(player, league.pk, member)
            messages.success(request, _("%(member)s is no longer in the league.") % names)
        case "hand-over":
            owning.hand_over(player, league.pk, member)
            messages.success(request, _("%(member)s owns the league now.") % names)
        case "leave":
            membership.leave(player, league.pk)
            messages.success(request, _("You have left %(league)s.") % names)
            return redirect("leagues")
        case _:
            raise RefusalError(422, "invalid", _("That cannot be done to a league."))
    return redirect("league-members", league.pk)
