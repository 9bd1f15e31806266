"""Celery's worker and beat: as processes of their own, or as threads of a site that has no broker."""

import logging
import tempfile
import threading
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from celery.beat import Scheduler
from django.conf import settings

from config.celery import app, schedule

# Solver work goes to a child process, and the rest waits for the database or for mail, so threads will do.
_POOL: dict[str, Any] = {"pool_cls": "threads", "concurrency": 4}
_ALONE: dict[str, Any] = {"without_gossip": True, "without_mingle": True, "without_heartbeat": True}
_SECONDS_BETWEEN_SIGNS = 5
_SECONDS_BEFORE_RESTART = 5

logger = logging.getLogger(__name__)


class EagerScheduler(Scheduler):
    """Keeps no file: at start every task is due, and every task is safe to repeat."""

    max_interval = _SECONDS_BETWEEN_SIGNS

    def setup_schedule(self) -> None:
        self.merge_inplace(schedule())

    def tick(self, *args: Any, **kwargs: Any) -> Any:
        if settings.REDIS_URL:
            _show_life("beat")
        now = self.app.now()
        if any(entry.last_run_at and entry.last_run_at > now for entry in self.schedule.values()):
            # Celery would wait until the clock had come as far again.
            logger.warning("The clock was set back. The periodic tasks start afresh")
            self.schedule.clear()
            self.setup_schedule()
            self.populate_heap()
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
    for role, run in {"worker": _work, "beat": _beat}.items():
        threading.Thread(target=_supervise, args=(role, run), name=role, daemon=True).start()


def _supervise(role: str, run: Callable[[], None]) -> None:
    """Does for a thread what Docker or systemd does for a process."""
    while True:
        try:
            run()
        except BaseException:  # Celery stops by SystemExit, and Ctrl-C reaches only the main thread
            logger.exception("The %s thread died, and will start again", role)
        else:
            logger.error("The %s thread died, and will start again", role)
        time.sleep(_SECONDS_BEFORE_RESTART)


def _work() -> None:
    controller: Any = app.WorkController
    controller(**_POOL, **_ALONE).start()


def _beat() -> None:
    scheduler = EagerScheduler(app)
    while True:
        time.sleep(max(0, scheduler.tick()))


def _show_life(role: str) -> None:
    """A container's health check looks at this file's age."""
    (Path(tempfile.gettempdir()) / f"kabale-{role}-lives").touch()
