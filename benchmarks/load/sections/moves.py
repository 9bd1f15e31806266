"""A move's CPU beside the baseline's, its queries, and its cost on a long log."""

import asyncio
import re
from collections.abc import Sequence

from benchmarks.load.bench import Bench, Cpu, Row
from benchmarks.load.client import Browser
from benchmarks.load.playing import AT_ONCE, Game, browsers, each
from tests.support.stack import Postgres, Process, wait_until

ROUNDS = 4  # the three take turns, so that a change in the machine's mood touches all alike
MOVES = 20  # from a log of 0 to one of 20, or from 990 to 1,010
LONG = 990


async def measure(bench: Bench) -> list[Row]:
    web, stock = bench.stack.web(), bench.baseline()
    players, opening = bench.scaled(32, least=AT_ONCE), bench.solution[:MOVES]
    accounts = iter(bench.accounts(2 * players * (ROUNDS + 1) + 1).values())
    for number in range(ROUNDS + 1):
        if number < 2:  # the first round only warms up
            short, long, baseline = Cpu(), Cpu(), Cpu()
        for cpu in (short, long):
            async with browsers(web.url, (next(accounts) for _ in range(players))) as crowd:
                games = await each(crowd, Game.start)
                if cpu is long:
                    await _lengthen(bench, games)
                with bench.metering(web, cpu, players * MOVES):
                    await each(games, lambda game: one_by_one(game, opening))
        await _append_to_baseline(bench, stock, baseline, max(AT_ONCE, players // 2))
    async with Browser(web.url, next(accounts)) as browser:
        queries = await _most_queries(bench.stack.postgres, await Game.start(browser), opening)
    return [
        Row(
            "a verified move, with replay and reply",
            f"{short.beside(baseline)}; {queries} queries",
            "at most half the baseline's CPU, and at most 4 queries",
            short.ms <= baseline.ms / 2 and queries <= 4,
        ),
        Row(
            "the same at log length 1,000",
            long.beside(short),
            "at most twice its cost at length 10",
            long.ms <= 2 * short.ms,
        ),
    ]


async def one_by_one(game: Game, entries: Sequence[str]) -> list[float]:
    """Gives the seconds that each took."""
    return [(await game.play([entry])).seconds for entry in entries]


async def _lengthen(bench: Bench, games: list[Game]) -> None:
    """A move and its undo, over and over. The times of arrival become a person's, who sends one entry at a time."""
    for pairs in (250, LONG // 2 - 250):
        await asyncio.gather(*(game.play([bench.solution[0], "undo"] * pairs) for game in games))
    arrivals = " ".join(f"{at * 1999 + at**3 % 997}:1" for at in range(LONG))
    ids = [game.id for game in games]
    bench.stack.postgres.query("UPDATE games_attempt SET arrivals = %s WHERE id = ANY(%s::uuid[])", arrivals, ids)


async def _append_to_baseline(bench: Bench, stock: Process, cpu: Cpu, players: int) -> None:
    async def append(browser: Browser) -> None:
        for at, entry in enumerate(bench.solution[:MOVES]):
            (await browser.post("/append", {"at": at, "moves": [entry]})).checked()

    async with browsers(stock.url, [{}] * players) as crowd:
        await each(crowd, lambda browser: browser.get("/start"))
        with bench.metering(stock, cpu, players * MOVES):
            await each(crowd, append)


async def _most_queries(postgres: Postgres, game: Game, entries: Sequence[str]) -> int:
    """By PostgreSQL's own log, in which BEGIN and COMMIT count too."""
    _log_statements(postgres, "all")
    counts = []
    for entry in entries:
        before = len(postgres.log)
        await game.play([entry])
        counts.append(len(re.findall(r"LOG: +(statement|execute)", postgres.log[before:])))
    _log_statements(postgres, "none")
    if not min(counts):
        raise RuntimeError("PostgreSQL logged no query for a move.")
    return max(counts)


def _log_statements(postgres: Postgres, which: str) -> None:
    postgres.query(f"ALTER SYSTEM SET log_statement = '{which}'")
    postgres.query("SELECT pg_reload_conf()")
    wait_until(lambda: postgres.query("SHOW log_statement") == [(which,)])
