"""The account page, and the changes that are made from it."""

from allauth.account.forms import ReauthenticateForm
from allauth.account.internal.flows.reauthentication import raise_if_reauthentication_required
from allauth.account.models import EmailAddress
from allauth.usersessions.models import UserSession
from django import forms
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.views.decorators.debug import sensitive_post_parameters
from django.views.decorators.http import require_POST, require_safe

from accounts.forms import DeleteByNameForm, RenameForm, VisibilityForm
from accounts.services import leaving, naming, preferences
from accounts.views.access import posted, signed_in
from accounts.visitors import current_player
from kabale.refusals import RefusalError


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


@sensitive_post_parameters()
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
        raise_if_reauthentication_required(request, app="allauth.account")
        form = DeleteByNameForm(posted(request), user=player)
    if only_organiser := player.is_only_organiser():
        form.fields["abandon"] = forms.BooleanField(label=_("Leave the site without an organiser"))
    if not form.is_valid():
        return render(request, "accounts/delete.html", {"form": form, "only_organiser": only_organiser})
    leaving.erase(player)
    auth.logout(request)
    messages.success(request, _("Your data has been deleted. Thank you for playing."))
    return redirect("/")


@require_safe
def privacy(request: HttpRequest) -> HttpResponse:
    return render(request, "accounts/privacy.html", {"has_data": current_player(request) is not None})
