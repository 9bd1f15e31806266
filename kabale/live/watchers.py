"""One open socket. It holds only the newest snapshot, so a slow one skips ahead and delays no other."""

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from kabale.refusals import RefusalError

Event = Mapping[str, Any]
Send = Callable[[Event], Awaitable[None]]

STALLED_SECONDS = 30.0
# A server may put a function under this name in a scope's state. It writes a text if it can without waiting.
SHORT_CUT = "kabale.write_at_once"

CLOSE_STALLED = 1013
CLOSE_NOT_FOUND = 4404


class Watcher:
    __slots__ = ("_newest", "_sending_since", "_short_cut", "_unsent", "_waiting", "closed", "player_id")

    def __init__(self, player_id: int | None, short_cut: Callable[[str], bool] | None) -> None:
        self.player_id, self._short_cut = player_id, short_cut
        self.closed: asyncio.Future[int] = asyncio.get_running_loop().create_future()
        self._newest: Event | None = None
        self._unsent: Event | None = None
        self._waiting: asyncio.Future[None] | None = None
        self._sending_since: float | None = None

    def offer(self, event: Event, now: float) -> None:
        if self._sending_since is not None and now - self._sending_since > STALLED_SECONDS:
            self.close(CLOSE_STALLED)
        elif event is not self._newest:
            self._newest = event
            is_idle = self._unsent is None and self._sending_since is None
            if is_idle and self._short_cut and self._short_cut(event["text"]):
                return
            self._unsent = event
            if self._waiting is not None and not self._waiting.done():
                self._waiting.set_result(None)

    def close(self, code: int) -> None:
        if not self.closed.done():
            self.closed.set_result(code)

    def turn_away(self, refusal: RefusalError) -> None:
        """For good, unless the site is only busy."""
        if refusal.status != 503:
            self.close(CLOSE_NOT_FOUND)

    async def write(self, send: Send) -> None:
        loop = asyncio.get_running_loop()
        while True:
            if self._unsent is None:
                self._waiting = loop.create_future()
                await self._waiting
            else:
                event, self._unsent, self._sending_since = self._unsent, None, loop.time()
                await send(event)
                self._sending_since = None
