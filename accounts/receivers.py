"""What happens at every sign-in, sign-out and reset, whichever way it came about."""

import time
from typing import Any
from uuid import uuid4

from allauth.account import signals as allauth_signals
from allauth.account.adapter import get_adapter
from allauth.usersessions.models import UserSession
from django.contrib import messages
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils.translation import gettext as _

from accounts.adapters import SIGNED_IN_AT
from accounts.device import failure_count_for
from accounts.models import Player
from accounts.services.personal_data import claim_guest
from accounts.services.tokens import revoke_tokens
from accounts.visitors import guest_id_of, visit_of


@receiver(user_logged_in)
def carry_guest_over(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    if guest_id := guest_id_of(request):
        claim_guest(guest_id, user)
    visit = visit_of(request)
    visit.known, visit.player, visit.guest_id, visit.signed_in = True, user, None, True


@receiver(allauth_signals.user_logged_in)
def note_fresh_proof(request: HttpRequest, sociallogin: object = None, **kwargs: Any) -> None:
    # A provider lets anybody at the device through without asking.
    if sociallogin is None:
        request.session[SIGNED_IN_AT] = time.time()


@receiver(user_logged_out)
def become_a_new_guest(request: HttpRequest, **kwargs: Any) -> None:
    UserSession.objects.filter(session_key=request.session.session_key).delete()
    rotate_token(request)
    visit = visit_of(request)
    visit.known, visit.player, visit.guest_id, visit.signed_out = True, None, uuid4(), True


@receiver(allauth_signals.password_reset)
def forgive_failed_sign_ins(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    # allauth clears the count only for e-mail addresses, and here players sign in by name.
    for device in (request, HttpRequest()):  # this one, and those that the account has never used
        get_adapter()._delete_login_attempts_cached_email(device, username=failure_count_for(device, user))


@receiver(allauth_signals.password_reset)
def shut_scripts_out(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    """Whoever knew the old password may have made a token."""
    if revoke_tokens(user):
        messages.info(request, _("Your tokens no longer work. Make new ones for your bots and scripts."))
