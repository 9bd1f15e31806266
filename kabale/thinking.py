"""Solver work for a request. It runs in a niced child process, so that it cannot hold up moves."""

import multiprocessing
import os
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import cache
from typing import TypeVar

from django.conf import settings

T = TypeVar("T")


@cache
def _pool() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), initializer=os.nice, initargs=(10,))


def think(function: Callable[..., T], *args: object, long: bool = False) -> T:
    """`function(*args)`, which must be pure and need no Django. `long` work may take seconds; a Tip does not."""
    if not settings.KABALE_THINK_APART:
        return function(*args)
    return _pool().submit(function, *args).result()
