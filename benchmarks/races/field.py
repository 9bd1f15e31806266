"""Races on a running site, from the lobby to a stretch of play."""

import asyncio
import random
import time
from contextlib import AsyncExitStack

from benchmarks.load.client import Browser
from benchmarks.races.racers import Figures, Racer
from games.engine.deal import Deal
from games.solvers.catalog import solver_for
from tests.support.stack import Stack

# Most of its moves put a card up, and so must reach the rivals.
GAME = "fan"
LOBBIES_AT_ONCE = 4
SECONDS_FOR_STRAGGLERS = 5


class Field:
    def __init__(self, stack: Stack, web_url: str, sockets_url: str, endings: AsyncExitStack) -> None:
        self._stack, self._web_url, self._sockets_url, self._endings = stack, web_url, sockets_url, endings
        self._chance = random.Random(52)
        self.racers: list[Racer] = []

    async def gather(self, races: int, players: int) -> None:
        """Returns when all are somewhere in the first half of a win, since few cards go up in an opening."""
        turns = asyncio.Semaphore(LOBBIES_AT_ONCE)

        async def open_one() -> list[Racer]:
            async with turns:
                return await self._start_race(players)

        groups = await asyncio.gather(*(open_one() for _ in range(races)))
        self.racers = [racer for group in groups for racer in group]
        for racer in self.racers:
            await asyncio.wait_for(racer.started.wait(), 60)
        deals = dict(self._stack.query("SELECT id::text, cards FROM games_attempt"))
        for group in groups:
            solution = list(solver_for(GAME).solve(Deal.from_json(deals[group[0].attempt])).moves)
            for racer in group:
                racer.solution = solution
                await racer.skip(self._chance.randint(1, len(solution) // 2))

    async def play(self, seconds: float, pause: float) -> Figures:
        figures, until = Figures(), time.monotonic() + seconds
        for racer in self.racers:
            racer.figures = figures
        await asyncio.gather(*(racer.play(pause, until, self._chance) for racer in self.racers))
        until = time.monotonic() + SECONDS_FOR_STRAGGLERS
        while self.unheard and time.monotonic() < until:
            await asyncio.sleep(0.05)
        return figures

    @property
    def unheard(self) -> int:
        return sum(racer.unheard for racer in self.racers)

    async def _start_race(self, players: int) -> list[Racer]:
        group = [Racer(await self._endings.enter_async_context(Browser(self._web_url))) for _ in range(players)]
        for racer in group:
            racer.rivals = [rival for rival in group if rival is not racer]
            await racer.browser.get("/me")
        host = group[0].browser
        path = f"/races/{(await host.post('/races', {'game': GAME})).json()['id']}"
        for racer in group:
            (await racer.browser.post(f"{path}/join")).json()
            socket = await racer.browser.socket(f"{self._sockets_url}/ws{path}")
            self._endings.callback(asyncio.create_task(racer.listen(socket)).cancel)
        (await host.post(f"{path}/start")).json()
        return group
