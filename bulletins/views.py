"""The wall screen, and the owner's page for it and for the chat."""

from datetime import timedelta
from uuid import UUID

import qrcode
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe
from qrcode.image.svg import SvgPathFillImage

from accounts.links import site_link
from accounts.views import staff_required
from accounts.visitors import current_player
from bulletins import chats, walls, webhooks
from bulletins.models import Chat, State, Wall
from bulletins.screens import parts_asked, screen_of
from bulletins.tasks import post_to_chats
from kabale.background import enqueue
from kabale.refusals import RefusalError, not_found
from kabale.throttle import throttle
from leaderboards.leagues.models import League
from leaderboards.leagues.services import owned_league

LONGEST_SEND = timedelta(seconds=webhooks.CONNECT_SECONDS + webhooks.READ_SECONDS)


@require_safe
@never_cache
def wall(request: HttpRequest, secret: str) -> HttpResponse:
    shown = walls.wall_for(secret)
    return render(
        request, "bulletins/wall.html", {"wall": shown, "screen": screen_of(shown, parts_asked(request.GET)).html}
    )


@require_safe
@never_cache
def invitation_code(request: HttpRequest, secret: str) -> HttpResponse:
    shown = walls.wall_for(secret)
    if not shown.shows_invitation:
        raise not_found()
    code = qrcode.make(site_link(request, shown.league.invitation_path), image_factory=SvgPathFillImage)
    return HttpResponse(code.to_string(), "image/svg+xml")


@require_POST
@staff_required
def permit_walls(request: HttpRequest) -> HttpResponse:
    walls.allow(allowed=request.POST.get("allowed") == "yes")
    return redirect("organiser")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def bulletins(request: HttpRequest, league_id: UUID) -> HttpResponse:
    league, refusal = owned_league(current_player(request), league_id, lock=False), None
    if request.method == "POST":
        try:
            return redirect(request.path + _act(request, league))
        except RefusalError as error:
            refusal = error
    shown, chat = Wall.objects.filter(league=league).first(), Chat.objects.filter(league=league).first()
    post = chats.last_post(league, chat) if chat else None
    context = {
        "league": league,
        "walls_are_allowed": walls.are_allowed(),
        "wall": shown,
        "link": shown and site_link(request, shown.get_absolute_url()),
        "chat": chat,
        "post": post,
        "is_sending": post
        and (not post.tries or (post.state == State.UNCERTAIN and timezone.now() < post.due_at + LONGEST_SEND)),
        "refusal": refusal,
    }
    return render(request, "bulletins/bulletins.html", context, status=refusal.status if refusal else 200)


def _act(request: HttpRequest, league: League) -> str:
    """Gives the part of the page to come back to."""
    player, action = current_player(request), request.POST.get("action")
    match action:
        case "wall" | "show-code" | "hide-code":
            walls.put_up(player, league.pk, shows_invitation=action == "show-code")
            return ""
        case "revoke":
            walls.revoke(player, league.pk)
            messages.success(request, _("The wall screen’s link no longer works."))
            return ""
        case "chat" | "disconnect":
            address = request.POST.get("address", "") if action == "chat" else None
            chats.set_chat(player, league.pk, address, site_link(request, "/").rstrip("/"))
        case "try":
            throttle(request, "chat", league.owner_id)
            chats.try_out(player, league.pk)
            enqueue(post_to_chats)
        case _:
            raise RefusalError(422, "invalid", _("That cannot be done to a league."))
    return "#chat"
