"""Guests who race through the API, each with a socket, and who time what they hear of their rivals."""

import asyncio
import json
import random
import time
from collections import defaultdict, deque
from dataclasses import dataclass, field

import aiohttp

from benchmarks.load.client import Browser, Timings


@dataclass
class Figures:
    moves: Timings = field(default_factory=Timings)
    delays: list[float] = field(default_factory=list)  # from sending a move to one rival's hearing of it


class Racer:
    def __init__(self, browser: Browser) -> None:
        self.browser = browser
        self.seat, self.attempt = 0, ""
        self.started = asyncio.Event()
        self.rivals: list[Racer] = []
        self.solution: list[str] = []
        self.figures = Figures()
        self._at = self._cards_up = 0
        self._due: dict[int, deque[tuple[int, float]]] = defaultdict(deque)  # by seat: cards up, and when sent

    @property
    def unheard(self) -> int:
        """How many of the rivals' cards have not shown here."""
        return sum(map(len, self._due.values()))

    async def listen(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        async for message in socket:
            now, race = time.monotonic(), json.loads(message.data)
            if race["attempt"] and not self.attempt:
                self.seat, self.attempt = race["seat"], race["attempt"]
                self.started.set()
            for line in race["players"]:
                due = self._due[line["seat"]]
                while due and due[0][0] <= line["cards_up"]:
                    self.figures.delays.append(now - due.popleft()[1])

    async def skip(self, count: int) -> None:
        """Makes the first moves in one request, untimed."""
        reply = await self.browser.post(f"/attempts/{self.attempt}/moves", {"at": 0, "moves": self.solution[:count]})
        self._at, self._cards_up = count, reply.json()["score"]["cards_up"]

    async def play(self, pause: float, until: float, chance: random.Random) -> None:
        """Keeps its own pace, so that a slow site gets no less to do."""
        next_at = time.monotonic() + chance.uniform(0, pause)
        while next_at < until and self._at < len(self.solution):
            await asyncio.sleep(next_at - time.monotonic())
            if not await self._move(self.solution[self._at]):
                return
            next_at += chance.uniform(0.5, 1.5) * pause

    async def _move(self, move: str) -> bool:
        if "-f" in move:
            self._cards_up += 1
            for rival in self.rivals:
                rival._due[self.seat].append((self._cards_up, time.monotonic()))
        reply = await self.browser.post(f"/attempts/{self.attempt}/moves", {"at": self._at, "moves": [move]})
        self._at += 1
        return self.figures.moves.note(reply).ok
