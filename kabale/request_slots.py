"""Only a few of a process's requests run at once. Dozens of threads that fight over the interpreter cost more each."""

import threading
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import connection

AT_ONCE = 3
# After this long a request runs anyway, if those whose turn it is are waiting for a lock or a store. If they are
# working, one more thread would slow them all, and starve the one that accepts connections.
PATIENCE_SECONDS = 0.3
BUSY_SHARE = 0.25


class _Turns:
    """First come, first served. A semaphore lets a newcomer take the turn of one who has yet to wake."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._queue: deque[threading.Lock] = deque()
        self._taken = self._passed_on = 0

    def take(self) -> bool:
        with self._lock:
            if self._taken < AT_ONCE:
                self._taken += 1
                return True
            self._queue.append(ticket := threading.Lock())
            ticket.acquire()
        are_working = True
        while are_working:
            passed_on, worked = self._passed_on, time.process_time()
            if ticket.acquire(timeout=PATIENCE_SECONDS):
                return True
            are_working = self._passed_on > passed_on and time.process_time() - worked > BUSY_SHARE * PATIENCE_SECONDS
        with self._lock:
            if still_waiting := ticket.locked():
                self._queue.remove(ticket)
            return not still_waiting

    def pass_on(self) -> None:
        with self._lock:
            if self._queue:
                self._passed_on += 1
                self._queue.popleft().release()
            else:
                self._taken -= 1


_turns = _Turns()
_this_thread = threading.local()


@contextmanager
def request_slot() -> Iterator[None]:
    _this_thread.has_turn = getattr(_this_thread, "has_turn", False) or _turns.take()
    try:
        yield
    finally:
        _give_up_turn()


def release_slot() -> None:
    """Before a long wait: gives up the turn for the rest of the request, and the connection, which a move may need."""
    _give_up_turn()
    if getattr(connection, "pool", None) and not connection.in_atomic_block:
        connection.close()


def _give_up_turn() -> None:
    if vars(_this_thread).pop("has_turn", False):
        _turns.pass_on()
