"""The account pages that allauth does not bring, and what we add to three of its own."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import wraps
from typing import Any
from urllib.parse import urlsplit

from allauth.account import views as allauth_views
from allauth.account.decorators import reauthentication_required
from allauth.account.forms import ReauthenticateForm
from allauth.account.models import EmailAddress
from allauth.socialaccount.providers.openid_connect import views as openid
from allauth.usersessions.models import UserSession
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe
from requests import RequestException

from accounts.device import cookie_terms
from accounts.forms import DeleteByNameForm, InvitationForm, RenameForm, ResetLinkForm, TokenForm, VisibilityForm
from accounts.links import reset_path, site_link
from accounts.models import Invitation, Player
from accounts.services import invitations, naming, personal_data, preferences
from accounts.services.tokens import issue_token
from accounts.visitors import INVITATION_COOKIE, current_account, current_player
from kabale.refusals import RefusalError

View = Callable[..., HttpResponse]
logger = logging.getLogger(__name__)


def signed_in(request: HttpRequest) -> Player:
    account = current_account(request)
    if account is None:
        raise PermissionDenied
    return account


def staff_required(view: View) -> View:
    @wraps(view)
    def checked(request: HttpRequest, **kwargs: Any) -> HttpResponse:
        if not signed_in(request).is_staff:
            raise PermissionDenied
        return view(request, **kwargs)

    return login_required(checked)


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def _leading_back(view: View) -> View:
    """Has allauth's page lead back to where the player was, such as a game."""

    @wraps(view)
    def respond(request: HttpRequest) -> HttpResponse:
        referrer = request.headers.get("Referer", "")
        if "next" not in request.GET and url_has_allowed_host_and_scheme(referrer, {request.get_host()}):
            page = urlsplit(referrer)._replace(scheme="", netloc="")
            if not page.path.startswith(("/accounts/", "//")):
                query = request.GET.copy()
                query["next"] = page.geturl()
                request.GET = query  # type: ignore[assignment]
        return view(request)

    return respond


def too_many_tries(request: HttpRequest) -> HttpResponse:
    """allauth does not say which of its limits was passed, so this names the shortest window."""
    response = render(request, "429.html", status=429)
    response["Retry-After"] = "60"
    return response


sign_up = _leading_back(allauth_views.signup)
sign_in = _leading_back(allauth_views.login)


@contextmanager
def _asking_provider() -> Iterator[None]:
    try:
        yield
    except RequestException as error:
        logger.warning("The OpenID Connect provider did not answer: %s", error)
        raise RefusalError(503, "provider", _("The sign-in service does not answer. Try again soon.")) from None


@_asking_provider()
def go_to_provider(request: HttpRequest, provider_id: str) -> HttpResponse:
    """Leaves by a page that refreshes itself, since the security policy lets no form be redirected to another host."""
    response: HttpResponse = openid.login(request, provider_id)
    if urlsplit(response.get("Location", "")).netloc:
        return render(request, "accounts/to_provider.html", {"address": response["Location"]})
    return response


return_from_provider = _asking_provider()(openid.callback)


@require_safe
@login_required
def overview(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    context = {
        "address": EmailAddress.objects.filter(user=player).order_by("-verified").first(),
        "visibility": VisibilityForm(initial={name: getattr(player, name) for name in VisibilityForm.base_fields}),
    }
    return render(request, "accounts/overview.html", context)


@require_POST
@login_required
def set_visibility(request: HttpRequest) -> HttpResponse:
    form = VisibilityForm(request.POST)
    if form.is_valid():
        preferences.set_visibility(signed_in(request), **form.cleaned_data)
        messages.success(request, _("Saved."))
    return redirect("account")


@login_required
def rename(request: HttpRequest) -> HttpResponse:
    player = signed_in(request)
    form = RenameForm(posted(request))
    if form.is_valid():
        try:
            naming.rename(player, form.cleaned_data["name"])
        except RefusalError as refusal:
            form.add_error("name", refusal.message)
        else:
            messages.success(request, _("You are now %(name)s. Sign in by that name.") % {"name": player.username})
            return redirect("account")
    return render(request, "accounts/rename.html", {"form": form, "not_until": naming.next_rename_at(player)})


@require_POST
@login_required
def accept_name(request: HttpRequest) -> HttpResponse:
    naming.accept_name(signed_in(request))
    page = request.POST.get("next", "")
    return HttpResponseRedirect(page if url_has_allowed_host_and_scheme(page, None) else "/")


@require_POST
@login_required
def sign_out_device(request: HttpRequest, device_id: int) -> HttpResponse:
    device = get_object_or_404(UserSession, pk=device_id, user=signed_in(request))
    if device.is_current():
        auth.logout(request)
        return redirect("/")
    device.end()
    messages.success(request, _("That device is signed out."))
    return redirect("usersessions_list")


def _has_no_password(request: HttpRequest) -> bool:
    account = current_account(request)
    return account is not None and not account.has_usable_password()


@sensitive_post_parameters()
@reauthentication_required(enabled=_has_no_password, app="allauth.account")  # type: ignore[untyped-decorator]
def delete(request: HttpRequest) -> HttpResponse:
    """A guest may go too, and has only the cookie to show."""
    player = current_player(request)
    if player is None:
        return redirect("privacy")
    form: forms.Form
    if player.is_guest:
        form = forms.Form(posted(request))
    elif player.has_usable_password():
        form = ReauthenticateForm(posted(request), user=player)
    else:
        form = DeleteByNameForm(posted(request), user=player)
    if only_organiser := player.is_only_organiser():
        form.fields["abandon"] = forms.BooleanField(label=_("Leave the site without an organiser"))
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form, "only_organiser": only_organiser})
    personal_data.erase(player)
    auth.logout(request)
    messages.success(request, _("Your data has been deleted. Thank you for playing."))
    return redirect("/")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/privacy.html", {"has_data": current_player(request) is not None})


@login_required
@reauthentication_required(allow_get=True, app="allauth.account")  # type: ignore[untyped-decorator]
def tokens(request: HttpRequest) -> HttpResponse:
    """A new token is in the reply to the request that made it, and nowhere else."""
    player = signed_in(request)
    form, secret = TokenForm(posted(request)), None
    if form.is_valid():
        try:
            secret = issue_token(player, form.cleaned_data["label"])
            form = TokenForm()
        except RefusalError as refusal:
            form.add_error(None, refusal.message)
    context = {"form": form, "secret": secret, "tokens": player.tokens.order_by("created_at")}
    return render(request, "accounts/tokens.html", context)


@require_POST
@login_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    get_object_or_404(signed_in(request).tokens, pk=token_id).delete()
    messages.success(request, _("The token no longer works."))
    return redirect("tokens")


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
        invitations.let_back_in(player, staff, remove_second_factors=form.cleaned_data["remove_second_factors"])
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
