"""What a load balancer and Prometheus ask. The first middleware answers these."""

import logging
import time
from collections.abc import Callable
from contextlib import suppress

from django.conf import settings
from django.db import Error as DatabaseError
from django.db import connection
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import constant_time_compare
from prometheus_client import CONTENT_TYPE_LATEST

from games.services.dailies import todays_dailies
from games.services.stocking import days_in_stock
from hosting.heartbeat import tasks_run
from hosting.writable import can_write
from kabale import metrics
from kabale.cache import redis_answers
from kabale.refusals import RefusalError

FEWEST_DAYS = 3
_SECONDS_BETWEEN_LOOKS = 600

logger = logging.getLogger(__name__)


def lives(request: HttpRequest) -> HttpResponse:
    return _plain("ok")


def ready(request: HttpRequest) -> HttpResponse:
    """503 only when nobody can play. Play needs no task, and a 503 for a dead worker would close every web process."""
    try:
        todays_dailies()
    except DatabaseError:
        return _plain("the database does not answer", 503, {"Retry-After": "5"})
    except RefusalError:
        return _plain("today's deals are still being made", 503, {"Retry-After": "5"})
    if not can_write():
        return _plain("the database cannot be written to; its disk may be full", 503, {"Retry-After": "5"})
    return _plain("ok" if tasks_run() else "degraded: no periodic task runs, so new deals, points and mail wait")


def report(request: HttpRequest) -> HttpResponse:
    token = settings.KABALE_METRICS_TOKEN
    if not token:
        return _plain("metrics are off", 404)
    if not constant_time_compare(request.headers.get("Authorization", ""), f"Bearer {token}"):
        return _plain("this needs the metrics token", 401, {"WWW-Authenticate": "Bearer"})
    days = None
    with suppress(DatabaseError):
        days = days_in_stock()
    text = metrics.exposition(
        days_in_stock=("For how many days after today every game has its deal.", days),
        database_up=("Whether the database answers.", days is not None),
        database_writable=("Whether the database can store more.", days is not None and can_write()),
        tasks_up=("Whether a periodic task has run in the last two minutes.", tasks_run()),
        redis_up=("Whether Redis answers.", redis_answers() if settings.REDIS_URL else None),
    )
    return HttpResponse(text, content_type=CONTENT_TYPE_LATEST, headers={"Cache-Control": "no-store"})


def warn_of_low_stock() -> None:
    if (days := days_in_stock()) < FEWEST_DAYS:
        message = "Fewer than three days of deals are ready. Are the worker and beat running?"
        logger.warning(message, extra={"fields": {"days_in_stock": days}})


def watch_stock() -> None:
    """For a thread of a web process, since the usual cause of a low stock is that no task runs."""
    while True:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
        if not tasks_run():
            logger.error("No periodic task runs. Are the worker, beat and Redis running?")
        with suppress(DatabaseError):
            warn_of_low_stock()
        connection.close()


def _plain(text: str, status: int = 200, headers: dict[str, str] | None = None) -> HttpResponse:
    headers = {"Cache-Control": "no-store", **(headers or {})}
    return HttpResponse(f"{text}\n", content_type="text/plain", status=status, headers=headers)


PROBES: dict[str, Callable[[HttpRequest], HttpResponse]] = {"/healthz": lives, "/readyz": ready, "/metrics": report}
