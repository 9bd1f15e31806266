"""Moves and boards before and after the stored attempts, and today's board with them, have grown tenfold."""

from statistics import median

from benchmarks.load.bench import GAME, Bench, Row
from benchmarks.load.playing import Game, browsers, each
from benchmarks.load.sections.moves import one_by_one
from tests.support.stack import Process

DAYS = 10


async def measure(bench: Bench) -> list[Row]:
    players, web = bench.scaled(10_000), bench.stack.web()
    bench.fill("add_history", GAME, players, DAYS)
    await _medians(bench, web)  # to warm up
    few, before = _stored(bench), await _medians(bench, web)
    bench.fill("add_history", GAME, few * 9 // DAYS, DAYS)
    many, after = _stored(bench), await _medians(bench, web)
    [(size,)] = bench.stack.postgres.query("SELECT pg_database_size('kabale')")
    return [
        Row(
            f"{many:,} stored attempts against {few:,}",
            "; ".join(
                f"{name} {after[name]:.1f} ms against {ms:.1f} ms ({after[name] / ms:.2f}×)"
                for name, ms in before.items()
            ),
            "moves and boards no more than 1.5 times slower",
            all(after[name] <= 1.5 * ms for name, ms in before.items()),
        ),
        Row("disk for an attempt, with its result and indexes", f"{size / many / 1000:.1f} KB"),
    ]


def _stored(bench: Bench) -> int:
    return int(bench.stack.postgres.query("SELECT count(*) FROM games_attempt")[0][0])


async def _medians(bench: Bench, web: Process) -> dict[str, float]:
    """One request at a time. Each player wins, and then reads the board with their own line."""
    moves, wins, boards = [], [], []
    async with browsers(web.url, bench.accounts(bench.scaled(20, least=2)).values()) as crowd:
        games = await each(crowd, Game.start)
        bench.stack.let_players_think()
        for game in games:
            *others, last = await one_by_one(game, bench.solution)
            moves += others
            wins.append(last)
            boards += [(await game.browser.get(bench.board)).checked().seconds for _ in range(10)]
    return {"a move": 1000 * median(moves), "a win": 1000 * median(wins), "a board": 1000 * median(boards)}
