"""The CPU of everything else in a player's day, from which docs/measurements.md works out a large site's needs."""

from collections.abc import Awaitable, Callable, Sequence
from typing import TypeVar

from benchmarks.load.bench import GAME, Bench, Cpu, Row
from benchmarks.load.client import Browser, Reply
from benchmarks.load.playing import Game, browsers, each, start_daily
from tests.support.stack import Process

T = TypeVar("T")
R = TypeVar("R")


async def measure(bench: Bench) -> list[Row]:
    web, sockets, rows = bench.stack.web(), bench.stack.sockets(), []
    names = list(bench.accounts(bench.scaled(100, least=4)))
    bench.fill("add_history", GAME, 200, 1)

    async def cost(what: str, items: Sequence[T], work: Callable[[T], Awaitable[R]], server: Process = web) -> list[R]:
        first, cpu = await work(items[0]), Cpu()  # to warm up
        with bench.metering(server, cpu, len(items) - 1):
            outcomes = [first, *await each(items[1:], work)]
        for outcome in outcomes:
            if isinstance(outcome, Reply):
                outcome.checked()
        rows.append(Row(what, f"{cpu.ms:.1f} ms, and {cpu.ms_with_stores - cpu.ms:.1f} ms in PostgreSQL and Redis"))
        return outcomes

    async def watch(browser: Browser) -> None:
        await (await browser.socket(bench.board_socket(sockets))).receive_str()

    async with browsers(web.url, [{}] * len(names)) as crowd:
        await cost("signing in", list(zip(crowd, names, strict=True)), lambda pair: pair[0].sign_in(pair[1]))
        await cost("the front page", crowd, lambda browser: browser.request("GET", "/"))
        await cost("today's deals", crowd, lambda browser: browser.get("/daily"))
        games = list(map(Game, crowd, await cost("starting a daily", crowd, start_daily)))
        await cost("opening a board's socket", crowd, watch, sockets)
        await cost("a Tip in The Fan", games, lambda game: game.browser.post(f"/attempts/{game.id}/tip", {"at": 0}))
        bench.stack.let_players_think()
        await each(games, lambda game: game.play(bench.solution[:-1]))
        await cost("a winning move", games, lambda game: game.offer(bench.solution[-1:]))
        await cost("a board with one's own line", crowd, lambda browser: browser.get(bench.board))
    return [*rows, await _whole_day(bench, web)]


async def _whole_day(bench: Bench, web: Process) -> Row:
    """A regular, whose device has the scripts, wins the daily a move at a time and looks at the result and the day."""

    async def play_the_day(browser: Browser) -> None:
        (await browser.request("GET", f"/en/{GAME}/")).checked()
        game = await Game.start(browser)
        for move in bench.solution:
            await game.play([move])
        for page in (f"/en/ending/?attempt={game.id}", f"/boards/{GAME}/{bench.day}/", "/en/games/"):
            (await browser.request("GET", page)).checked()

    cpu = Cpu()
    async with browsers(web.url, bench.accounts(bench.scaled(40, least=2)).values()) as (first, *crowd):
        await play_the_day(first)  # to warm up
        with bench.metering(web, cpu, len(crowd)):
            await each(crowd, play_the_day)
    kilobytes = sum(browser.traffic for browser in crowd) / len(crowd) / 1000
    spent = f"{cpu.ms:.0f} ms, and {cpu.ms_with_stores - cpu.ms:.0f} ms in PostgreSQL and Redis"
    return Row(f"a player's whole day, with a win in {len(bench.solution)} moves", f"{kilobytes:.0f} KB; {spent}")
