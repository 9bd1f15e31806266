"""Lets a request run in its turn, or turns it away if it has queued for too long."""

import time
from collections.abc import Callable
from typing import Any

from django.conf import settings
from django.http import HttpRequest, HttpResponse

from hosting import outages
from kabale.request_slots import request_slot

ARRIVED = "kabale.arrived"  # by the monotonic clock. Our own server sets it; a proxy says the same in X-Request-Start.
LONGEST_WAIT_SECONDS = 3.0


def admission_middleware(get_response: Callable[[HttpRequest], HttpResponse]) -> Callable[[HttpRequest], HttpResponse]:
    """Refusing the stale requests is what keeps the queue short."""

    def respond(request: HttpRequest) -> HttpResponse:
        now = time.monotonic()
        if now - request.META.setdefault(ARRIVED, now - _seconds_since_proxy(request.META)) > LONGEST_WAIT_SECONDS:
            return outages.busy(request)
        with request_slot():
            return get_response(request)

    return respond


def _seconds_since_proxy(meta: dict[str, Any]) -> float:
    try:
        waited = time.time() - float(meta["HTTP_X_REQUEST_START"].removeprefix("t=")) / 1000
    except (KeyError, ValueError):
        return 0.0
    # Beyond a minute it is a wrong clock or another unit, not a queue.
    return waited if settings.KABALE_PROXIES and 0 < waited < 60 else 0.0
