"""Thousands of open boards, in a process of their own so that reading them delays no player's reply."""

import asyncio
import gc
import math
import multiprocessing
import time
from array import array
from collections import defaultdict
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from multiprocessing.connection import Connection
from typing import Any

import uvloop

from benchmarks.load.bench import Cookies
from benchmarks.load.client import any_address, headers_for, percentile
from benchmarks.load.playing import each
from benchmarks.load.socket_client import SocketClient

PATIENCE_SECONDS = 60


class Audience:
    """Notes when each watcher first saw a board of each size. The monotonic clock is the same in every process."""

    def __init__(self) -> None:
        self._sockets: list[SocketClient] = []
        self._seen: dict[int, array[float]] = defaultdict(lambda: array("d"))

    async def open(self, url: str, number: int, cookies: Cookies, total: int) -> None:
        """`total` is how many the board lists by now."""
        self._sockets = [
            SocketClient(total, lambda size: self._seen[size].append(time.monotonic())) for _ in range(number)
        ]
        await each(self._sockets, lambda socket: socket.open(url, headers_for(cookies, any_address())), at_once=50)
        gc.freeze()

    async def saw(self, total: int) -> bool:
        """Waits until all have seen a board that lists `total`."""
        with suppress(TimeoutError):
            async with asyncio.timeout(PATIENCE_SECONDS):
                while len(self._seen[total]) < len(self._sockets):
                    await asyncio.sleep(0.02)
                return True
        return False

    async def delays(self, total: int, wins: Sequence[float], shares: Sequence[float]) -> list[float]:
        """Percentiles over every win and watcher. The board listed `total` before the first of `wins`."""
        await self.saw(total + len(wins))
        delays: list[float] = []
        for size, replied in enumerate(sorted(wins), total + 1):
            delays += (moment - replied for moment in self._seen[size])
            delays += [math.inf] * (len(self._sockets) - len(self._seen[size]))
        return [percentile(delays, share) for share in shares]

    async def dropped(self) -> int:
        return sum(socket.lost for socket in self._sockets)

    async def last_message(self) -> str:
        return self._sockets[0].board.decode()


class Watchers:
    """Calls the other process's `Audience`."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe = pipe

    async def ask(self, method: str, *arguments: object) -> Any:
        self._pipe.send((method, arguments))
        return await asyncio.to_thread(self._pipe.recv)


@asynccontextmanager
async def watching(url: str, number: int, cookies: Cookies, total: int) -> AsyncIterator[Watchers]:
    ours, theirs = multiprocessing.Pipe()
    process = multiprocessing.get_context("spawn").Process(target=_run, args=(theirs,), daemon=True)
    process.start()
    theirs.close()
    try:
        watchers = Watchers(ours)
        await watchers.ask("open", url, number, cookies, total)
        yield watchers
    finally:
        process.kill()
        process.join()


def _run(pipe: Connection) -> None:
    async def answer() -> None:
        audience = Audience()
        while True:
            method, arguments = await asyncio.to_thread(pipe.recv)
            pipe.send(await getattr(audience, method)(*arguments))

    uvloop.run(answer())
