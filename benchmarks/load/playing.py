"""Playing the daily through the API."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable, Sequence
from contextlib import AsyncExitStack, asynccontextmanager
from typing import Self, TypeVar

from benchmarks.load.bench import GAME, Cookies
from benchmarks.load.client import Browser, Reply

AT_ONCE = 8

T = TypeVar("T")
R = TypeVar("R")


class Game:
    def __init__(self, browser: Browser, started: Reply) -> None:
        attempt = started.json()
        self.browser, self.id, self.at = browser, attempt["id"], len(attempt["log"])

    @classmethod
    async def start(cls, browser: Browser, game: str = GAME) -> Self:
        return cls(browser, await start_daily(browser, game))

    async def offer(self, entries: Sequence[str]) -> Reply:
        reply = await self.browser.post(f"/attempts/{self.id}/moves", {"at": self.at, "moves": entries})
        self.at += len(entries) if reply.ok else 0
        return reply

    async def play(self, entries: Sequence[str]) -> Reply:
        """In one request, which must succeed."""
        return (await self.offer(entries)).checked()


async def start_daily(browser: Browser, game: str = GAME) -> Reply:
    return await browser.post("/attempts", {"game": game, "mode": "daily"})


@asynccontextmanager
async def browsers(url: str, cookies: Iterable[Cookies]) -> AsyncIterator[list[Browser]]:
    async with AsyncExitStack() as endings:
        yield [await endings.enter_async_context(Browser(url, own)) for own in cookies]


async def each(items: Iterable[T], work: Callable[[T], Awaitable[R]], at_once: int = AT_ONCE) -> list[R]:
    places = asyncio.Semaphore(at_once)

    async def in_turn(item: T) -> R:
        async with places:
            return await work(item)

    return await asyncio.gather(*map(in_turn, items))
