"""How allauth is fitted to our names, invitations, mail and client addresses."""

import time
from types import SimpleNamespace
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from allauth.mfa.adapter import DefaultMFAAdapter
from allauth.mfa.models import Authenticator
from django.conf import settings
from django.contrib import messages
from django.core.cache import cache
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from accounts.device import failure_count_for
from accounts.links import can_mail, site_link
from accounts.models import Player, digest_of
from accounts.names import name_key
from accounts.services import invitations, naming, outbox
from accounts.tasks import send_letters
from accounts.visitors import invitation_of
from kabale.background import enqueue
from kabale.refusals import RefusalError
from kabale.throttle import client_address

SIGNED_IN_AT = "signed_in_at"
CONFIRMATIONS_AN_HOUR = 20  # to one address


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

    def pre_authenticate(self, request: HttpRequest, **credentials: Any) -> None:
        """allauth counts wrong passwords by the name that it is given here, so every spelling gives it the same."""
        name = credentials.get("username") or credentials.get("email") or ""
        account = Player.objects.signing_in_as(name)
        count = failure_count_for(request, account) if account else f"name:{name_key(name)}"
        super().pre_authenticate(request, username=count)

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
        slots = (f"confirmation:{digest_of(email.lower())}:{slot}" for slot in range(CONFIRMATIONS_AN_HOUR))
        if not settings.ACCOUNT_RATE_LIMITS or any(cache.add(slot, True, 3600) for slot in slots):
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
    """Apps and passkeys show the site's and the player's names, where allauth gives the host and an e-mail address."""

    def get_totp_issuer(self) -> str:
        return str(settings.KABALE_SITE_NAME)

    def get_totp_label(self, user: Player) -> str:
        return str(user)

    def get_public_key_credential_rp_entity(self) -> dict[str, str]:
        return {**super().get_public_key_credential_rp_entity(), "name": settings.KABALE_SITE_NAME}

    def get_public_key_credential_user_entity(self, user: Player) -> dict[str, Any]:
        return {**super().get_public_key_credential_user_entity(user), "name": str(user)}

    def generate_authenticator_name(self, user: Player, type: str) -> str:
        return str(_("Passkey %(number)d") % {"number": Authenticator.objects.filter(user=user, type=type).count() + 1})
