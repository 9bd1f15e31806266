"""Going to the OpenID Connect provider, and coming back."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlsplit

from allauth.socialaccount.providers.openid_connect import views as openid
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from requests import RequestException

from kabale.refusals import RefusalError

logger = logging.getLogger(__name__)


def go_to_provider(request: HttpRequest, provider_id: str) -> HttpResponse:
    """Leaves by a page that refreshes itself, since the security policy lets no form be redirected to another host."""
    with _asking_provider():
        response: HttpResponse = openid.login(request, provider_id)
    if urlsplit(response.get("Location", "")).netloc:
        return render(request, "accounts/to_provider.html", {"address": response["Location"]})
    return response


def return_from_provider(request: HttpRequest, provider_id: str) -> HttpResponse:
    with _asking_provider():
        response: HttpResponse = openid.callback(request, provider_id)
    return response


@contextmanager
def _asking_provider() -> Iterator[None]:
    try:
        yield
    except RequestException as error:
        logger.warning("The OpenID Connect provider did not answer: %s", error)
        raise RefusalError(503, "provider", _("The sign-in service does not answer. Try again soon.")) from None
