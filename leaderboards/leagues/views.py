"""Founding, joining and running a league. What cannot be taken back is asked about first, on a page of its own."""

from uuid import UUID

from django.contrib import messages
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.models import Player
from accounts.visitors import current_account, current_player
from games.engine.catalog import GAMES
from games.services.dailies import offered_games
from games.wording import say
from kabale.refusals import RefusalError
from leaderboards.leagues import services
from leaderboards.leagues.models import DEAL_OF_THE_DAY, MAX_NAME_LENGTH, League


@require_http_methods(["GET", "HEAD", "POST"])
def leagues(request: HttpRequest) -> HttpResponse:
    player, name, refusal = current_account(request), request.POST.get("name", ""), None
    if request.method == "POST":
        try:
            return redirect(services.found(player, name))
        except RefusalError as error:
            refusal = error
    context = {
        "account": player,
        "leagues": services.leagues_of(player).annotate(size=Count("memberships")) if player else [],
        "removals": player.removals.all() if player else [],
        "name": name,
        "longest": MAX_NAME_LENGTH,
        "refusal": refusal,
    }
    return render(request, "leagues/leagues.html", context, status=refusal.status if refusal else 200)


@require_POST
def dismiss_removals(request: HttpRequest) -> HttpResponse:
    if player := current_account(request):
        player.removals.all().delete()
    return redirect("leagues")


@require_http_methods(["GET", "HEAD", "POST"])
def invitation(request: HttpRequest, invite: str) -> HttpResponse:
    """It shows the league's name and size. Joining takes a press, since it shows the player's results to others."""
    player = current_account(request)
    try:
        league = services.invited_to(player, invite)
        if request.method == "POST":
            services.join(player, invite)
            messages.success(request, _("Welcome to %(league)s!") % {"league": league.name})
            return redirect(league)
    except RefusalError as refusal:
        return render(request, "leagues/refused.html", {"refusal": refusal}, status=refusal.status)
    members = services.member_ids(league.pk)
    if player and player.pk in members:
        return redirect(league)
    return render(request, "leagues/invitation.html", {"league": league, "size": len(members), "account": player})


@require_http_methods(["GET", "HEAD", "POST"])
def members(request: HttpRequest, league_id: UUID) -> HttpResponse:
    player = current_player(request)
    league = services.league_for(player, league_id)
    refusal = None
    if request.method == "POST":
        try:
            return _act(request, player, league)
        except RefusalError as error:
            refusal = error
    context = {
        "league": league,
        "members": services.members_of(league),
        "is_owner": player and league.owner_id == player.pk,
        "link": request.build_absolute_uri(league.invitation_path),
        "name": request.POST.get("name", league.name),
        "longest": MAX_NAME_LENGTH,
        "games": {game: say(GAMES[game].name) for game in offered_games()},
        "chosen": [] if league.plays_featured else services.games_of(league),
        "most_members": services.MAX_MEMBERS,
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
            services.rename(player, league.pk, request.POST.get("name", ""))
            messages.success(request, _("The league has its new name."))
        case "games":
            is_featured = request.POST.get("plays") == DEAL_OF_THE_DAY
            services.choose_games(player, league.pk, DEAL_OF_THE_DAY if is_featured else request.POST.getlist("games"))
            messages.success(request, _("The league’s games are saved."))
        case "renew":
            services.renew_invite(player, league.pk)
            messages.success(request, _("The link is new, and the old one no longer works."))
        case "remove":
            services.remove_member(player, league.pk, member)
            messages.success(request, _("%(member)s is no longer in the league.") % names)
        case "hand-over":
            services.hand_over(player, league.pk, member)
            messages.success(request, _("%(member)s owns the league now.") % names)
        case "leave":
            services.leave(player, league.pk)
            messages.success(request, _("You have left %(league)s.") % names)
            return redirect("leagues")
        case _:
            raise RefusalError(422, "invalid", _("That cannot be done to a league."))
    return redirect("league-members", league.pk)
