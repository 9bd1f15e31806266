"""Pools of worker processes that end with their parent. The workers import this module, so it needs no Django."""

import multiprocessing
import os
import threading
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from typing import TypeVar

from pebble import ProcessExpired, ProcessPool

T = TypeVar("T")

WORKER_DIED = (ProcessExpired, BrokenExecutor)


@contextmanager
def process_pool(workers: int, niceness: int = 0) -> Iterator[ProcessPool]:
    """Leaving it kills the workers, busy or not."""
    # A fork would copy the locks that other threads hold, and the sockets of players.
    spawn = multiprocessing.get_context("spawn")
    pool = ProcessPool(workers, initializer=_set_up_worker, initargs=(niceness,), context=spawn)
    try:
        yield pool
    finally:
        pool.stop()  # type: ignore[no-untyped-call]
        pool.join()


def call_noting_traceback(function: Callable[..., T], *args: object) -> T:
    """The site's log shows such a note, but not pebble's own traceback, which quotes the error's text."""
    try:
        return function(*args)
    except Exception as error:
        error.add_note("".join(traceback.format_tb(error.__traceback__)))
        raise


def _set_up_worker(niceness: int) -> None:
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    parent = multiprocessing.parent_process()
    assert parent
    parent.join()
    os._exit(1)
