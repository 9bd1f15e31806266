"""The first middleware. It admits a request or turns it away, says who sent it, and times it."""

import logging
import math
import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.core.signals import got_request_exception
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse

from hosting import outages
from hosting.health import PROBES
from hosting.logs import route_of
from kabale import metrics
from kabale.request_slots import request_slot
from kabale.throttle import forwarded_address

ARRIVED = "kabale.arrived"  # set by our own server; a proxy says the same in X-Request-Start
LONGEST_WAIT_SECONDS = 3.0
SLOW_SECONDS = 5.0
POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; frame-ancestors 'none'; "
    "form-action 'self'"
)

logger = logging.getLogger(__name__)


def gate_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    def respond(request: HttpRequest) -> HttpResponse:
        # A probe comes by any host name and over plain HTTP, and must not need a session.
        if probe := PROBES.get(request.path_info):
            return probe(request)
        meta, began = request.META, time.perf_counter()
        waited = _seconds_waited(meta)
        if waited > LONGEST_WAIT_SECONDS:
            return outages.busy(request)
        meta["REMOTE_ADDR"] = forwarded_address(meta.get("REMOTE_ADDR", ""), meta.pop("HTTP_X_FORWARDED_FOR", ""))
        with request_slot():
            response = get_response(request)
        if outages.DATABASE_FAILED in meta:
            response = outages.no_database(request)
        if not (settings.DEBUG and response.status_code >= 400):  # Django's debug pages are styled inline
            response.headers.setdefault("Content-Security-Policy", POLICY)
        _record(request, response.status_code, waited + time.perf_counter() - began)
        return response

    return respond


@receiver(got_request_exception)
def _note_failure(request: HttpRequest | None = None, **kwargs: Any) -> None:
    if request is not None:
        outages.note_failure(request)


def _seconds_waited(meta: dict[str, Any]) -> float:
    """How long the request has queued for a thread. Refusing the stale ones is what keeps the queue short."""
    if arrived := meta.get(ARRIVED):
        return time.monotonic() - float(arrived)
    try:
        waited = time.time() - float(meta["HTTP_X_REQUEST_START"].removeprefix("t=")) / 1000
    except (KeyError, ValueError):
        return 0.0
    # Beyond a minute it is a wrong clock or another unit, not a queue.
    return waited if settings.KABALE_PROXIES and math.isfinite(waited) and 0 < waited < 60 else 0.0


def _record(request: HttpRequest, status: int, seconds: float) -> None:
    route = route_of(request)
    metrics.REQUEST_SECONDS.labels(route).observe(seconds)
    if status >= 400:
        metrics.REFUSALS.labels(route, status).inc()
    level = logging.INFO if seconds > SLOW_SECONDS else logging.DEBUG
    if logger.isEnabledFor(level):
        fields = {"method": request.method, "route": route, "status": status, "ms": round(seconds * 1000, 1)}
        logger.log(level, "Answered", extra={"fields": fields})
