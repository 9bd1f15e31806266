"""Celery's worker and beat: as processes of their own, or as threads of a site that has no broker."""

import tempfile
import threading
import time
from pathlib import Path
from typing import Any

from celery.beat import Scheduler
from django.conf import settings

from config.celery import app, schedule

# Solver work goes to a child process, and the rest waits for the database or for mail, so threads will do.
_POOL: dict[str, Any] = {"pool_cls": "threads", "concurrency": 4}
_ALONE: dict[str, Any] = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
_SECONDS_BETWEEN_SIGNS = 5


class EagerScheduler(Scheduler):
    """Keeps no file: at start every task is due, and every task is safe to repeat."""

    max_interval = _SECONDS_BETWEEN_SIGNS

    def setup_schedule(self) -> None:
        self.merge_inplace(schedule())

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        if settings.REDIS_URL:
            _show_life("beat")
        return super().tick(*args, **kwargs)


def run_worker() -> int:
    worker: Any = app.Worker(quiet=True, redirect_stdouts=False, **_POOL, **_ALONE)
    # The timer runs only while the worker's loop does, connected to the broker.
    worker.timer.call_repeatedly(_SECONDS_BETWEEN_SIGNS, _show_life, ("worker",))
    worker.start()
    return int(worker.exitcode or 0)


def run_beat() -> None:
    beat: Any = app.Beat
    beat(scheduler_cls=f"{__name__}:EagerScheduler", quiet=True, redirect_stdouts=False, socket_timeout=None).run()


def run_both_in_threads() -> None:
    def work() -> None:
        controller: Any = app.WorkController
        controller(**_POOL, **_ALONE).start()

    def beat() -> None:
        scheduler = EagerScheduler(app)
        while True:
            time.sleep(max(0, scheduler.tick()))

    for target in (work, beat):
        threading.Thread(target=target, name=target.__name__, daemon=True).start()


def _show_life(role: str) -> None:
    """A container's health check looks at this file's age."""
    (Path(tempfile.gettempdir()) / f"kabale-{role}-lives").touch()
