"""Solver work, shared fairly, in niced child processes so that it cannot hold up moves.

Each kind of work in each game has a lane with a child of its own, so a slow game delays only itself. Within a lane,
players take turns. A request that cannot wait is told to come back: its job goes on, and the cache keeps the answer.
"""

import logging
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.metadata import version
from multiprocessing.util import Finalize
from typing import Any, TypeVar
from uuid import uuid4

from celery import current_task
from django.conf import settings
from django.core.cache import cache
from pebble import ProcessPool

from kabale.child_processes import WORKER_DIED, call_noting_traceback, process_pool
from kabale.refusals import too_busy
from kabale.request_slots import release_slot

T = TypeVar("T")

MOST_WAITING = 48  # of a web process's threads; one lane gets 32 of these, a whole class, and one player 24
MOST_JOBS_IN_A_LANE = 500
MOST_JOBS_OF_A_PLAYER = 32
FORGOTTEN_SECONDS = 30  # a job that has not been asked for again by then is dropped
KEPT_SECONDS = 600
IDLE_SECONDS = 300  # then a child ends, and gives its memory back
POLL_SECONDS = 0.1

_RELEASE = version("kabale")  # another release's pickles may not fit
logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Kind:
    name: str
    niceness: int
    budget_seconds: float
    wait_seconds: float | None
    retry_after: int = 2


TIP = Kind("tip", niceness=5, budget_seconds=20, wait_seconds=10, retry_after=1)
REVIEW = Kind("review", niceness=10, budget_seconds=60, wait_seconds=10, retry_after=3)
DEAL = Kind("deal", niceness=10, budget_seconds=60, wait_seconds=120)
_TASK = Kind("task", niceness=19, budget_seconds=1800, wait_seconds=None)


def run_solver(
    function: Callable[..., T],
    *args: object,
    kind: Kind = DEAL,
    game: str = "",
    player: int | None = None,
    key: str | None = None,
) -> T:
    """`function(*args)`, which must be pure and need no Django. Calls with the same `key` are worked out once.

    It is refused with 503 if the answer is not ready in time, or if the work overruns its budget.
    """
    if not settings.KABALE_SOLVER_POOL:
        return function(*args)
    key = key and f"solver:{_RELEASE}:{kind.name}:{key}"
    answer: T | None = cache.get(key) if key else None
    if answer is not None:
        return answer
    release_slot()
    lane = _lane_for(_TASK, "") if current_task else _lane_for(kind, game)
    result: T = lane.ask(_Job(function, args, player, key or uuid4().hex, is_kept=bool(key)))
    return result


def stop_solvers() -> None:
    """Ends the children. Whoever waits for one is refused."""
    with _lock:
        threads = [thread for lane in _lanes.values() if (thread := lane.close())]
        _lanes.clear()
    for thread in threads:
        thread.join()


@dataclass
class _Job:
    function: Callable[..., Any]
    args: tuple[object, ...]
    player: int | None
    key: str
    is_kept: bool
    wanted_until: float = 0
    outcome: Future[Any] = field(default_factory=Future)


class _GivenUpError(Exception):
    """The job has no answer, through no fault of the code."""


class _Lane:
    """A queue for each player, and a thread that hands their jobs to one child in turn."""

    def __init__(self, kind: Kind) -> None:
        self._kind = kind
        self._jobs: dict[str, _Job] = {}
        self._queues: dict[int | None, deque[_Job]] = {}  # in the order of their turns
        self._changed = threading.Condition(_lock)
        self._thread: threading.Thread | None = None
        self._is_closed = False

    def ask(self, job: _Job) -> Any:
        with _waiting_place(self, job.player) as has_place:
            patience = self._kind.wait_seconds if has_place else 0
            if (has_place or job.is_kept) and (queued := self._enqueue(job, patience)):
                wait([queued.outcome], patience)
                if queued.outcome.done() and not isinstance(queued.outcome.exception(), _GivenUpError):
                    return queued.outcome.result()
        raise too_busy(self._kind.retry_after)

    def close(self) -> threading.Thread | None:
        self._is_closed = True
        self._changed.notify()
        return self._thread

    def _enqueue(self, job: _Job, patience: float | None) -> _Job | None:
        with _lock:
            if job.key not in self._jobs:
                is_greedy = len(self._queues.get(job.player, ())) >= MOST_JOBS_OF_A_PLAYER
                if self._is_closed or is_greedy or len(self._jobs) >= MOST_JOBS_IN_A_LANE:
                    return None
                self._queues.setdefault(job.player, deque()).append(job)
            job = self._jobs.setdefault(job.key, job)
            seconds = float("inf") if patience is None else patience + FORGOTTEN_SECONDS
            job.wanted_until = max(job.wanted_until, time.monotonic() + seconds)
            if self._thread is None:
                self._thread = threading.Thread(target=self._serve, name="solver", daemon=True)
                self._thread.start()
            self._changed.notify()
            return job

    def _serve(self) -> None:
        while True:
            with _lock:
                if not self._queues:
                    self._thread = None
                    return
            with process_pool(1, self._kind.niceness) as pool:
                while (job := self._next_job()) and self._take_turn(pool, job):
                    pass

    def _next_job(self) -> _Job | None:
        with _lock:
            self._changed.wait_for(lambda: self._queues or self._is_closed, IDLE_SECONDS)
            return next((queue[0] for queue in self._queues.values()), None)

    def _take_turn(self, pool: ProcessPool, job: _Job) -> bool:
        """Returns whether the pool can be used again."""
        is_sound = True
        try:
            if self._is_closed or job.wanted_until < time.monotonic():
                job.outcome.set_exception(_GivenUpError())
            elif not pool.active:  # its child was killed while idle
                return False
            elif job.is_kept:
                self._work_once(pool, job)
            else:
                job.outcome.set_result(self._work(pool, job))
        except Exception as error:
            job.outcome.set_exception(error)
            is_sound = False
        with _lock:
            queue = self._queues.pop(job.player)
            if job.outcome.done():
                del self._jobs[queue.popleft().key]
            if queue:
                self._queues[job.player] = queue
        return is_sound

    def _work_once(self, pool: ProcessPool, job: _Job) -> None:
        """Leaves the job for a later turn while another process is at it."""
        claim = f"{job.key}:claim"
        if not cache.add(claim, True, self._kind.budget_seconds) and cache.get(claim):
            time.sleep(POLL_SECONDS)
            return
        try:
            if (answer := cache.get(job.key)) is None:
                cache.set(job.key, answer := self._work(pool, job), KEPT_SECONDS)
        finally:
            cache.delete(claim)
        job.outcome.set_result(answer)

    def _work(self, pool: ProcessPool, job: _Job) -> Any:
        # Not pebble's own timeout, which goes by a clock that can be set.
        deadline = time.monotonic() + self._kind.budget_seconds
        work = pool.schedule(call_noting_traceback, (job.function, *job.args))
        while not self._is_closed and time.monotonic() < deadline and not wait([work], POLL_SECONDS).done:
            pass
        if work.done() and not isinstance(work.exception(), WORKER_DIED):
            return work.result()
        if not self._is_closed:
            budget = self._kind.budget_seconds
            logger.warning("%s used up its %d seconds, or its process died", job.function.__name__, budget)
        raise _GivenUpError


_lock = threading.Lock()
_lanes: dict[tuple[Kind, str], _Lane] = {}
_waiting: list[tuple[_Lane, int | None]] = []


def _lane_for(kind: Kind, game: str) -> _Lane:
    with _lock:
        if not _lanes:
            # Granian's workers skip `atexit`, and multiprocessing would wait for their children for ever.
            Finalize(None, stop_solvers, exitpriority=1)
        if (kind, game) not in _lanes:
            _lanes[kind, game] = _Lane(kind)
        return _lanes[kind, game]


@contextmanager
def _waiting_place(lane: _Lane, player: int | None) -> Iterator[bool]:
    """A lane and a player may hold twice as many places as are still free, so some are left for the others."""
    with _lock:
        held = sum((lane is other_lane) + (player == other_player) for other_lane, other_player in _waiting)
        if has_place := held < 2 * (MOST_WAITING - len(_waiting)):
            _waiting.append((lane, player))
    try:
        yield has_place
    finally:
        if has_place:
            with _lock:
                _waiting.remove((lane, player))
