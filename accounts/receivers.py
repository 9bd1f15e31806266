"""What happens at every sign-in and sign-out, whichever way it came about."""

from typing import Any
from uuid import uuid4

from allauth.account.adapter import get_adapter
from allauth.account.signals import password_reset
from allauth.usersessions.models import UserSession
from django.contrib.auth.signals import user_logged_in, user_logged_out
from django.dispatch import receiver
from django.http import HttpRequest
from django.middleware.csrf import rotate_token

from accounts.models import Player
from accounts.services.guests import claim_guest
from accounts.visitors import guest_id_of, visit_of


@receiver(user_logged_in)
def carry_guest_over(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    if guest_id := guest_id_of(request):
        claim_guest(guest_id, user)
    visit = visit_of(request)
    visit.known, visit.player, visit.guest_id, visit.signed_in = True, user, None, True


@receiver(user_logged_out)
def become_a_new_guest(request: HttpRequest, **kwargs: Any) -> None:
    UserSession.objects.filter(session_key=request.session.session_key).delete()
    rotate_token(request)
    visit = visit_of(request)
    visit.known, visit.player, visit.guest_id, visit.signed_out = True, None, uuid4(), True


@receiver(password_reset)
def forgive_failed_sign_ins(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    # allauth clears the count only for e-mail addresses, and here players sign in by name.
    get_adapter()._delete_login_attempts_cached_email(request, username=user.username)
