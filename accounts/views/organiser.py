"""What staff do to let people in, and the link that an invited person follows."""

from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST

from accounts.device import cookie_terms
from accounts.forms import InvitationForm, ResetLinkForm
from accounts.links import reset_path, site_link
from accounts.models import Invitation
from accounts.services import invitations, recovery
from accounts.views.access import posted, signed_in, staff_required
from accounts.visitors import INVITATION_COOKIE, current_account


@staff_required
def organiser(request: HttpRequest) -> HttpResponse:
    form, link = InvitationForm(posted(request)), None
    if form.is_valid():
        link = site_link(request, invitations.invite(**form.cleaned_data))
        form = InvitationForm()
    waiting = invitations.open_invitations().filter(for_organiser=False).order_by("expires_at")
    return render(request, "accounts/organiser.html", {"form": form, "link": link, "invitations": waiting})


@require_POST
@staff_required
def withdraw_invitation(request: HttpRequest, invitation_id: int) -> HttpResponse:
    get_object_or_404(Invitation, pk=invitation_id).delete()
    messages.success(request, _("The invitation no longer works."))
    return redirect("organiser")


@staff_required
@reauthentication_required(allow_get=True, app="allauth.account")  # type: ignore[untyped-decorator]
def reset_link(request: HttpRequest) -> HttpResponse:
    staff = signed_in(request)
    form, link = ResetLinkForm(posted(request), staff=staff), None
    if form.is_valid():
        player = form.cleaned_data["name"]
        recovery.let_back_in(player, staff, remove_second_factors=form.cleaned_data["remove_second_factors"])
        link = site_link(request, reset_path(player))
    return render(request, "accounts/reset_link.html", {"form": form, "link": link})


@never_cache
def follow_invitation(request: HttpRequest, secret: str) -> HttpResponse:
    """Opening it spends nothing, so a chat's link preview does no harm."""
    invitation, account = invitations.open_invitation(secret), current_account(request)
    if account and invitation and invitation.for_organiser:
        if request.method != "POST":
            return render(request, "accounts/become_organiser.html")
        invitations.make_organiser(account, invitation)
        return redirect("organiser")
    if account:
        return redirect("/")
    if invitation is None:
        raise invitations.spent()
    response = redirect("account_signup")
    response.set_cookie(INVITATION_COOKIE, secret, httponly=True, **cookie_terms(max_age=None))
    return response
