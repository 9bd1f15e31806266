"""Database work for the sockets' loop. A storm of connections has its own threads, and delays no snapshot."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from django.db import close_old_connections

T = TypeVar("T")

ADMITTING = ThreadPoolExecutor(2, "live-admit")
RENDERING = ThreadPoolExecutor(3, "live-render")


async def in_thread(threads: ThreadPoolExecutor, work: Callable[[], T]) -> T:
    def run() -> T:
        try:
            return work()
        finally:
            close_old_connections()

    return await asyncio.get_running_loop().run_in_executor(threads, run)
