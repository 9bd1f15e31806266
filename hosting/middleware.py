"""Small middleware for every request, in the order of the settings."""

import logging
import time
from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from hosting.admission import ARRIVED
from hosting.health import PROBES
from hosting.logs import route_of
from kabale import metrics
from kabale.throttle import forwarded_address

Handler = Callable[[HttpRequest], HttpResponse]

SLOW_SECONDS = 5.0

logger = logging.getLogger(__name__)


def probes_middleware(get_response: Handler) -> Handler:
    """A probe comes by any host name and over plain HTTP, and must not need a session."""
    return lambda request: PROBES.get(request.path_info, get_response)(request)


def metrics_middleware(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        arrived = request.META[ARRIVED]  # allauth replaces META when it resumes a form after asking for the password
        response = get_response(request)
        route, status, seconds = route_of(request), response.status_code, time.monotonic() - arrived
        metrics.REQUEST_SECONDS.labels(route).observe(seconds)
        if status >= 400:
            metrics.REFUSALS.labels(route, status).inc()
        fields = {"method": request.method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        logger.log(logging.INFO if seconds > SLOW_SECONDS else logging.DEBUG, "Answered", extra={"fields": fields})
        return response

    return respond


def client_address_middleware(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        meta = request.META
        meta["REMOTE_ADDR"] = forwarded_address(meta.get("REMOTE_ADDR", ""), meta.pop("HTTP_X_FORWARDED_FOR", ""))
        return get_response(request)

    return respond


def csp_middleware(get_response: Handler) -> Handler:
    def respond(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if not (settings.DEBUG and response.status_code >= 400):  # Django's debug pages are styled inline
            response.headers.setdefault("Content-Security-Policy", settings.KABALE_CONTENT_SECURITY_POLICY)
        return response

    return respond
