"""Addresses that leave the site, in a mail or by hand."""

import logging
from urllib.parse import urlsplit

from allauth.account.forms import default_token_generator
from allauth.account.utils import user_pk_to_url_str
from django.conf import settings
from django.http import HttpRequest
from django.urls import reverse

from accounts.models import Player

logger = logging.getLogger(__name__)


def site_link(request: HttpRequest, path: str) -> str:
    return settings.KABALE_SITE_URL + path if settings.KABALE_SITE_URL else request.build_absolute_uri(path)


def can_mail(request: HttpRequest) -> bool:
    """A site that answers to any host name must be told its own, or a request could choose where a link leads."""
    if not settings.EMAIL_HOST:
        return False
    if settings.KABALE_SITE_URL or "*" not in settings.ALLOWED_HOSTS:
        return True
    if urlsplit(f"//{request.get_host()}").hostname in ("localhost", "127.0.0.1", "::1"):
        return True
    logger.warning("No mail is sent until KABALE_SITE_URL gives the site's address.")
    return False


def reset_path(player: Player) -> str:
    """allauth's own link, which works once and for three days."""
    key = default_token_generator.make_token(player)
    return reverse("account_reset_password_from_key", kwargs={"uidb36": user_pk_to_url_str(player), "key": key})
