"""How allauth is fitted to our names, invitations, mail and client addresses."""

import time
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.core import ratelimit
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib import messages
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.device_cookie import failure_count_for
from accounts.links import can_mail, site_link
from accounts.models import Player
from accounts.names import name_key
from accounts.services import invitations, naming, outbox
from accounts.tasks import send_letters
from accounts.visitors import invitation_of
from kabale.background import enqueue
from kabale.refusals import RefusalError
from kabale.throttle import client_address

SIGNED_IN_AT = "signed_in_at"


class AccountAdapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "username_password_mismatch": _("The name or the password is wrong."),
        "too_many_login_attempts": _("Too many wrong tries. Wait ten minutes, or reset your password."),
    }

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return settings.KABALE_SIGNUP == "open" or invitation_of(request) is not None

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return naming.available_name(username)

    def save_user(self, request: HttpRequest, user: Player, form: Any, commit: bool = True) -> Player:
        super().save_user(request, user, form, commit=False)  # hashes the password, so not in the transaction
        try:
            with transaction.atomic():
                invitations.admit(user, invitation_of(request))
                user.save()
        except IntegrityError:
            raise RefusalError(409, "taken", naming.taken().messages[0]) from None
        return user

    def get_client_ip(self, request: HttpRequest) -> str:
        return client_address(request) or "0.0.0.0"

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: Any) -> str:
        """One count for every spelling of a name, and for every host name of the site."""
        name = credentials.get("username") or credentials.get("email") or ""
        account = Player.objects.signing_in_as(name)
        return failure_count_for(request, account) if account else f"name:{name_key(name)}"

    def is_reauthentication_required(self, *, app: str, **kwargs: Any) -> bool:
        if time.time() - self.request.session.get(SIGNED_IN_AT, 0) < settings.ACCOUNT_REAUTHENTICATION_TIMEOUT:
            return False
        # One who signs in through the provider alone has nothing to show, and would be locked out of the page.
        has_proof = bool(self.get_reauthentication_methods(self.request.user))
        return has_proof and super().is_reauthentication_required(app=app, **kwargs)

    def get_reauthentication_methods(self, user: Player) -> list[dict[str, Any]]:
        methods: list[dict[str, Any]] = super().get_reauthentication_methods(user)
        by_passkey = reverse("mfa_reauthenticate_webauthn")
        return [way | {"description": _("Use a passkey")} if way["url"] == by_passkey else way for way in methods]

    def get_signup_redirect_url(self, request: HttpRequest) -> str:
        return reverse("organiser") if request.user.is_staff else str(super().get_signup_redirect_url(request))

    def get_password_change_redirect_url(self, request: HttpRequest) -> str:
        return reverse("account")

    def get_reset_password_from_key_url(self, key: str) -> str:
        return site_link(self.request, urlsplit(super().get_reset_password_from_key_url(key)).path)

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return site_link(request, reverse("account_confirm_email", args=[emailconfirmation.key]))

    def should_send_confirmation_mail(self, request: HttpRequest, email_address: Any, signup: bool) -> bool:
        return can_mail(request)

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        """Limited here, since allauth's own limit drops the mail without a word."""
        if not can_mail(request):
            return
        email = emailconfirmation.email_address.email
        if ratelimit.consume(request, action="confirmation_mail", key=email.lower()):
            super().send_confirmation_mail(request, emailconfirmation, signup)
            messages.info(request, _("Confirmation email sent to %(email)s.") % {"email": email})
        else:
            refusal = _("%(email)s has had many mails from us, so none was sent now. Try again in an hour.")
            messages.warning(request, refusal % {"email": email})

    def format_email_subject(self, subject: str) -> str:
        return f"{settings.KABALE_SITE_NAME}: {subject}"

    def send_notification_mail(
        self, template_prefix: str, user: Player, context: dict[str, Any] | None = None, email: str | None = None
    ) -> None:
        super().send_notification_mail(template_prefix, user, {"user": user, **(context or {})}, email)

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        if can_mail(self.request):
            site = SimpleNamespace(name=settings.KABALE_SITE_NAME, domain=site_link(self.request, "/"))
            mail = self.render_mail(template_prefix, email, {"email": email, **context, "current_site": site})
            outbox.post(email, mail.subject, mail.body, context.get("user"))
            enqueue(send_letters)


class SecondFactorAdapter(DefaultMFAAdapter):
    def _get_site_name(self) -> str:
        return str(settings.KABALE_SITE_NAME)

    def generate_authenticator_name(self, user: Player, type: str) -> str:
        return str(_("Passkey %(number)d") % {"number": Authenticator.objects.filter(user=user, type=type).count() + 1})

    def _get_user_identifier(self, user: Player) -> str:
        return str(user)
