"""One board update to every socket, beside a stock consumer that sends the same text."""

import json

from benchmarks.load.bench import Bench, Cpu, Row
from benchmarks.load.client import Browser
from benchmarks.load.playing import Game, browsers, each
from benchmarks.load.watchers import Watchers, watching

FULL_PAGE = 50
UPDATES, BASELINE_UPDATES = 20, 5


async def measure(bench: Bench) -> list[Row]:
    number = bench.scaled(5_000)
    ours, bytes_a_socket, text = await _ours(bench, number)
    bench.stop_site()
    baseline, baseline_bytes = await _baseline(bench, number, json.loads(text))
    return [
        Row(
            f"a board update to {number:,} sockets",
            f"{ours.beside(baseline)}, for {len(text) / 1000:.1f} KB; "
            f"{bytes_a_socket / 1000:.0f} KB a socket against {baseline_bytes / 1000:.0f} KB",
            "at most a tenth of the baseline's CPU; under 50 KB a socket",
            ours.ms <= baseline.ms / 10 and bytes_a_socket < 50_000,
        )
    ]


async def _ours(bench: Bench, number: int) -> tuple[Cpu, float, str]:
    """Each update follows a real win, and includes reading the board from the database."""
    web, sockets, cpu = bench.stack.web(), bench.stack.sockets(), Cpu()
    async with browsers(web.url, bench.accounts(FULL_PAGE + UPDATES).values()) as crowd:
        games = await each(crowd, Game.start)
        bench.stack.let_players_think()
        await each(games[:FULL_PAGE], lambda game: game.play(bench.solution))
        total, empty = (await crowd[0].get(bench.board)).json()["total"], sockets.memory_bytes()
        async with watching(bench.board_socket(sockets), number, crowd[0].cookies, total - 1) as watchers:
            await _seen_by_all(watchers, total)
            with bench.metering(sockets, cpu, UPDATES):
                for size, game in enumerate(games[FULL_PAGE:], total + 1):
                    await game.play(bench.solution)
                    await _seen_by_all(watchers, size)
            return cpu, (sockets.memory_bytes() - empty) / number, await watchers.ask("last_message")


async def _baseline(bench: Bench, number: int, board: dict[str, object]) -> tuple[Cpu, float]:
    stock, cpu = bench.baseline(), Cpu()
    async with Browser(stock.url) as sender:
        await sender.get("/start")
        empty = stock.memory_bytes()
        async with watching(f"{stock.url}/ws", number, sender.cookies, 0) as watchers:
            with bench.metering(stock, cpu, BASELINE_UPDATES):
                for size in range(1, BASELINE_UPDATES + 1):
                    text = json.dumps(board | {"total": size}, separators=(",", ":"))
                    (await sender.request("POST", "/api/v1/broadcast", text)).checked()
                    await _seen_by_all(watchers, size)
            return cpu, (stock.memory_bytes() - empty) / number


async def _seen_by_all(watchers: Watchers, total: int) -> None:
    if not await watchers.ask("saw", total):
        raise RuntimeError("An update did not reach every socket.")
