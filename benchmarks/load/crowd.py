"""Players at a human pace. In each seat one signs in, opens the board, wins the daily and makes way for the next."""

import asyncio
import gc
import random
import time
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager
from typing import NamedTuple

from benchmarks.load.bench import Bench
from benchmarks.load.client import Browser, Timings
from benchmarks.load.playing import Game, each, start_daily
from benchmarks.load.socket_client import SocketClient
from benchmarks.load.watchers import Watchers, watching

SECONDS_A_MOVE = 2
ONE_SIGN_IN_IN = 10  # of those who come later. A session lasts a year, so most bring theirs.


class Seated(NamedTuple):
    game: Game
    socket: SocketClient
    endings: AsyncExitStack


class Crowd:
    """It starts the site as production runs it on two cores."""

    def __init__(self, bench: Bench, seconds: int) -> None:
        self.seats, self.audience, self.seconds = bench.scaled(500), bench.scaled(5_000), seconds
        self.moves, self.others, self.wins = Timings(), Timings(), list[float]()
        self.listed_before = self._sockets_lost = 0
        self._bench, self._seated = bench, list[Seated]()
        self._accounts = bench.accounts(self.seats * (3 + seconds // (SECONDS_A_MOVE * len(bench.solution))))
        self.web, self.sockets = bench.stack.web(processes=2), bench.stack.sockets()
        self.worker, self.beat = bench.stack.worker(), bench.stack.beat()

    @asynccontextmanager
    async def gathered(self) -> AsyncIterator[Watchers]:
        """The first players are spread evenly through their games, so that wins come at a steady rate."""
        self._seated = await each(range(self.seats), lambda seat: self._arrive(signs_in=True))
        self._bench.stack.let_players_think()
        solution, browser = self._bench.solution, self._seated[0].game.browser
        for seat, player in enumerate(reversed(self._seated), 1):
            if played := solution[: len(solution) * seat // self.seats][:-1]:
                await player.game.play(played)
        self.listed_before = (await browser.get(self._bench.board)).json()["total"]
        url = self._bench.board_socket(self.sockets)
        async with watching(url, self.audience, browser.cookies, self.listed_before) as watchers:
            gc.disable()  # its pauses here would count as the site's
            yield watchers
            gc.enable()
            self._sockets_lost += await watchers.ask("dropped")
        await each(self._seated, self._leave)

    async def play(self) -> None:
        ends_at = time.monotonic() + self.seconds
        await asyncio.gather(*(self._keep_seat(seat, ends_at) for seat in range(self.seats)))

    @property
    def errors(self) -> int:
        return (self.moves.errors + self.others.errors).total() + self._sockets_lost

    async def _keep_seat(self, seat: int, ends_at: float) -> None:
        solution, chance = self._bench.solution, random.Random(seat)
        due = time.monotonic() + chance.uniform(0, SECONDS_A_MOVE)
        while due < ends_at:
            # By the clock and not after the reply, so that a slow site is not spared.
            await asyncio.sleep(due - time.monotonic())
            due += chance.uniform(0.5, 1.5) * SECONDS_A_MOVE
            game = self._seated[seat].game
            self.moves.note(await game.offer([solution[game.at]]))
            if game.at == len(solution):
                self.wins.append(time.monotonic())
                self.others.note(await game.browser.get(self._bench.board))
                await self._leave(self._seated[seat])
                self._seated[seat] = await self._arrive(signs_in=len(self.wins) % ONE_SIGN_IN_IN == 0)

    async def _arrive(self, signs_in: bool) -> Seated:
        endings = AsyncExitStack()
        name, cookies = self._accounts.popitem()
        browser = await endings.enter_async_context(Browser(self.web.url, None if signs_in else cookies))
        while signs_in and not self.others.note(await browser.sign_in(name)).ok:
            await self._pause_after_error()
        self.others.note(await browser.get("/daily"))
        while not self.others.note(started := await start_daily(browser)).ok:
            await self._pause_after_error()
        socket = SocketClient(self.listed_before + len(self.wins), lambda size: None)
        await socket.open(self._bench.board_socket(self.sockets), browser.headers)
        endings.callback(socket.close)
        return Seated(Game(browser, started), socket, endings)

    async def _pause_after_error(self) -> None:
        if self.others.errors.total() > 10 * self.seats:
            raise RuntimeError(f"Players cannot get in. Statuses: {dict(self.others.errors)}")
        await asyncio.sleep(1)

    async def _leave(self, player: Seated) -> None:
        self._sockets_lost += player.socket.lost
        await player.endings.aclose()
