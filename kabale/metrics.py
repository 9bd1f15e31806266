"""Figures for Prometheus. No label holds anything that a user wrote.

Each process leaves its own in Redis, so any web process can report for all, on whatever machines they run.
"""

import json
import os
import socket
import threading
import time
from collections.abc import Iterable
from typing import Any

from django.conf import settings
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily, Metric

from kabale.cache import ask_redis

SHARE_SECONDS = 5
FORGOTTEN_AFTER_SECONDS = 60
_KEY = "kabale:metrics"

disable_created_metrics()  # type: ignore[no-untyped-call]
_registry = CollectorRegistry()
ProcessCollector(registry=_registry)
_OURS: dict[str, Any] = {"namespace": "kabale", "registry": _registry}
_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

REQUEST_SECONDS = Histogram("request_seconds", "From arrival to reply.", ["route"], buckets=_BUCKETS, **_OURS)
REFUSALS = Counter("refusals", "Replies with a status from 400 up.", ["route", "status"], **_OURS)
SOCKETS = Gauge("sockets", "Open WebSockets.", **_OURS)
TASK_RUNS = Counter("task_runs", "Tasks run.", ["task"], **_OURS)
TASK_FAILURES = Counter("task_failures", "Tasks that raised.", ["task"], **_OURS)


def keep_sharing() -> None:
    def repeat() -> None:
        while True:
            share()
            time.sleep(SHARE_SECONDS)

    if settings.REDIS_URL:
        threading.Thread(target=repeat, name="metrics", daemon=True).start()


def share() -> None:
    def write(client: Any) -> None:
        batch = client.pipeline(transaction=False)
        batch.set(f"{_KEY}:{_process()}", json.dumps(_own()), ex=FORGOTTEN_AFTER_SECONDS)
        batch.zadd(_KEY, {_process(): time.time()})
        batch.zremrangebyscore(_KEY, 0, time.time() - FORGOTTEN_AFTER_SECONDS)
        batch.execute()

    ask_redis(write)


def exposition(**gauges: tuple[str, float | None]) -> bytes:
    """Every process's figures, and `gauges` (help and value) for the site as a whole."""
    families: dict[str, Metric] = {
        name: GaugeMetricFamily(f"kabale_{name}", text, float(value))
        for name, (text, value) in gauges.items()
        if value is not None
    }
    for process, figures in (_shared() | {_process(): _own()}).items():
        for name, text, kind, samples in figures:
            family = families.setdefault(name, Metric(name, text, kind))
            for sample, labels, value in samples:
                family.add_sample(sample, {**labels, "process": process}, value)
    return generate_latest(_Gathered(families.values()))


class _Gathered:
    def __init__(self, families: Iterable[Metric]) -> None:
        self._families = families

    def collect(self) -> Iterable[Metric]:
        return self._families


def _process() -> str:
    return f"{socket.gethostname()}:{os.getpid()}"


def _own() -> list[Any]:
    return [
        (family.name, family.documentation, family.type, [sample[:3] for sample in family.samples])
        for family in _registry.collect()
    ]


def _shared() -> dict[str, list[Any]]:
    def read(client: Any) -> dict[str, list[Any]]:
        names = [name.decode() for name in client.zrange(_KEY, 0, -1)]
        stored = client.mget([f"{_KEY}:{name}" for name in names])
        return {name: json.loads(figures) for name, figures in zip(names, stored, strict=True) if figures}

    return ask_redis(read) or {}
