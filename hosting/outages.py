"""The 503s for a site that is too busy and for a database that is away. They need no database, cache or template."""

import logging
import random
import sys
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.signals import got_request_exception
from django.db import connection
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.utils import translation
from django.utils.html import format_html
from django.utils.translation import gettext as _

from hosting.logs import is_outage
from kabale import metrics
from kabale.api import is_for_api, language_of
from kabale.refusals import RefusalError, too_busy

DATABASE_FAILED = "kabale.database_failed"
_SECONDS_BETWEEN_LINES = 5
_PAGE = """<!doctype html><html lang="{language}"><meta charset="utf-8"><meta name="color-scheme" content="light dark">
<meta name="viewport" content="width=device-width, initial-scale=1"><title>{name}</title>
<main><h1>{name}</h1><p>{message}</p></main></html>"""

logger = logging.getLogger(__name__)
_last_logged: dict[str, float] = {}


def busy(request: HttpRequest) -> HttpResponse:
    metrics.REFUSALS.labels("(not admitted)", 503).inc()
    if _is_news("busy"):
        logger.warning("Past capacity: requests are being turned away")
    return _unavailable(request, "busy", lambda: too_busy().message)


def database_outage_middleware(
    get_response: Callable[[HttpRequest], HttpResponse],
) -> Callable[[HttpRequest], HttpResponse]:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if DATABASE_FAILED not in request.META:
            return response
        return _unavailable(
            request, "unavailable", lambda: _("The site cannot reach its database just now. Try again in a moment.")
        )

    return respond


@receiver(got_request_exception)
def _note_failure(request: HttpRequest | None = None, **kwargs: Any) -> None:
    """A signal, since `process_exception` would miss a query that fails in other middleware."""
    error = sys.exception()
    if request is None or not is_outage(error):
        return
    request.META[DATABASE_FAILED] = True
    if _is_news("database"):
        logger.error("The database does not answer", exc_info=error)
    # After a restart the pool's other connections are dead too, and each would cost somebody a request.
    if (pool := getattr(connection, "pool", None)) and getattr(connection.connection, "closed", False):
        pool.drain()


def _is_news(event: str) -> bool:
    now = time.monotonic()
    if event in _last_logged and now - _last_logged[event] < _SECONDS_BETWEEN_LINES:
        return False
    _last_logged[event] = now
    return True


def _unavailable(request: HttpRequest, code: str, message: Callable[[], str]) -> HttpResponse:
    retry_after = random.randint(1, 4)  # so that those turned away together do not return together
    language = language_of(request)
    with translation.override(language):
        words = message()
    response: HttpResponse
    if is_for_api(request):
        response = RefusalError(503, code, words, retry_after=retry_after).response()
    else:
        page = format_html(_PAGE, language=language, name=settings.KABALE_SITE_NAME, message=words)
        headers = {"Retry-After": str(retry_after), "Content-Security-Policy": "default-src 'none'"}
        response = HttpResponse(page, status=503, headers=headers)
    response["Cache-Control"] = "no-store"
    return response
