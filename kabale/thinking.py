"""Solver work, in niced child processes so that it cannot hold up moves.

Tips, a request's longer work and a task's work each have a child, so none waits behind another kind. So few requests
may wait for a child that most of a web process's threads are always free for moves.
"""

import logging
import os
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

from celery import current_task
from django.conf import settings

from kabale.refusals import too_busy
from kabale.turns import step_aside

T = TypeVar("T")

logger = logging.getLogger(__name__)


class Lane:
    """One child, and the callers who wait for it. A call may wait for `seconds`, and then work for as long."""

    def __init__(self, niceness: int, seconds: float, most_callers: int) -> None:
        self._niceness, self._seconds = niceness, seconds
        self._places = threading.Semaphore(most_callers)
        self._turn = threading.Lock()
        self._child: subprocess.Popen[bytes] | None = None

    def call(self, function: Callable[..., T], args: tuple[object, ...]) -> T:
        if not self._places.acquire(blocking=False):
            raise too_busy()
        try:
            if not self._turn.acquire(timeout=self._seconds):
                raise too_busy()
            try:
                result: T = self._ask(function, args)
            finally:
                self._turn.release()
        finally:
            self._places.release()
        return result

    def stop(self) -> None:
        if child := self._child:
            child.kill()
            child.wait()

    def _ask(self, function: Callable[..., Any], args: tuple[object, ...]) -> Any:
        call, child = pickle.dumps((function, args)), self._living_child()
        assert child.stdin
        assert child.stdout
        budget = threading.Timer(self._seconds, child.kill)
        budget.daemon = True
        budget.start()
        try:
            child.stdin.write(call)
            child.stdin.flush()
            result, error = pickle.load(child.stdout)
        except (EOFError, OSError, pickle.UnpicklingError):
            self.stop()
            logger.warning("%s used up its %d seconds, or its process died", function.__name__, self._seconds)
            raise too_busy() from None
        except BaseException:
            self.stop()  # the rest of this reply would be taken for the next
            raise
        finally:
            budget.cancel()
        if error:
            raise error
        return result

    def _living_child(self) -> subprocess.Popen[bytes]:
        if self._child and self._child.poll() is None:
            return self._child
        if self._child:
            with suppress(OSError), self._child:  # closes its pipes
                pass
        self._child = subprocess.Popen(
            [sys.executable, "-P", "-m", "kabale.thinker", str(self._niceness)],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
            process_group=0 if os.name == "posix" else None,  # Ctrl-C is for the parent
        )
        return self._child


_TIPS = Lane(niceness=5, seconds=20, most_callers=16)
_LONG = Lane(niceness=10, seconds=60, most_callers=6)
_TASKS = Lane(niceness=19, seconds=1800, most_callers=64)


def think(function: Callable[..., T], *args: object, long: bool = False) -> T:
    """`function(*args)`, which must be pure and need no Django. `long` work may take seconds; a Tip does not.

    It is refused with 503 when too many are waiting, and when it overruns its budget.
    """
    if not settings.KABALE_THINK_APART:
        return function(*args)
    step_aside()
    return (_TASKS if current_task else _LONG if long else _TIPS).call(function, args)


def stop_thinking() -> None:
    for lane in (_TIPS, _LONG, _TASKS):
        lane.stop()
