"""Only a few of a process's requests run at once. Dozens of threads that fight over the interpreter cost more each."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager

AT_ONCE = 3
PATIENCE_SECONDS = 0.3  # then a request runs anyway, so that those stuck on a lock or a store hold nobody up for long

_turns = threading.Semaphore(AT_ONCE)
_this_thread = threading.local()


@contextmanager
def taking_turns() -> Iterator[None]:
    _this_thread.has_turn = _turns.acquire(timeout=PATIENCE_SECONDS)
    try:
        yield
    finally:
        step_aside()


def step_aside() -> None:
    """Gives up the turn for the rest of the request, before a long wait."""
    if vars(_this_thread).pop("has_turn", False):
        _turns.release()
