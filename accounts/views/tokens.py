from allauth.account.decorators import reauthentication_required
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.forms import TokenForm
from accounts.services.tokens import issue_token
from accounts.views.access import posted, signed_in
from kabale.refusals import RefusalError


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
def revoke(request: HttpRequest, token_id: int) -> HttpResponse:
    get_object_or_404(signed_in(request).tokens, pk=token_id).delete()
    messages.success(request, _("The token no longer works."))
    return redirect("tokens")
