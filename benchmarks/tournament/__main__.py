"""python -m benchmarks.tournament: the delay from a move to the others' sockets in a tournament's round.

It runs on PostgreSQL and Redis, over loopback, with the worker and beat that start the round.
"""

import argparse
import asyncio
import json
import os
import random
import signal
import time
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta

import uvloop

from benchmarks.load.client import Browser, percentile
from benchmarks.races.field import GAME
from benchmarks.races.racers import Figures
from benchmarks.tournament.seats import Seat
from games.engine.deal import Deal
from games.solvers.catalog import solver_for
from tests.support.stack import Process, Stack, wait_until

GOAL_MS = 1000
BASELINE_PLAYERS, BASELINE_SECONDS, BASELINE_PAUSE = 3, 10, 0.5
PATIENCE_SECONDS = 120
SECONDS_FOR_STRAGGLERS = 3


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--players", type=int, default=200)
    parser.add_argument("--pause", type=float, default=2.0, help="seconds between a player's moves, on average")
    parser.add_argument("--seconds", type=float, default=45, help="of play")
    parser.add_argument("--web", type=int, default=2, help="HTTP processes")
    return parser.parse_args()


async def gather(stack: Stack, parts: dict[str, Process], players: int, endings: AsyncExitStack) -> list[Seat]:
    """As their pages do, all wait on the tournament's socket and then go to the round's. Returns at its start."""
    sent: dict[tuple[int, int], float] = {}
    planner, *browsers = [await endings.enter_async_context(Browser(parts["web"].url)) for _ in range(1 + players)]
    (await planner.sign_up(f"planner{players}")).checked()
    starts_at = (datetime.now(UTC) + timedelta(minutes=30)).isoformat()
    plan = {"name": "Benchmark", "games": [GAME], "starts_at": starts_at, "minutes": 10}
    tournament_id = (await planner.post("/tournaments", plan)).json()["id"]
    path, seats = f"/tournaments/{tournament_id}", [Seat(browser, sent) for browser in browsers]

    async def follow(seat: Seat) -> None:
        async with await seat.browser.socket(f"{parts['sockets'].url}/ws{path}") as waiting:
            while not (races := json.loads(await waiting.receive_str())["races"]):
                pass
        await seat.listen(await seat.browser.socket(f"{parts['sockets'].url}/ws/races/{races[0]}"))

    for seat in seats:
        await seat.browser.get("/me")
        (await seat.browser.post(f"{path}/join")).checked()
    for seat in seats:
        endings.callback(asyncio.create_task(follow(seat)).cancel)
    stocked = "SELECT 1 FROM races_tournament WHERE id = %s AND deals <> '[]'"
    await asyncio.to_thread(wait_until, lambda: stack.query(stocked, tournament_id), "the deal")
    soon = datetime.now(UTC) + timedelta(seconds=15)
    stack.query(
        "UPDATE races_tournament SET starts_at = %s, next_round_at = %s WHERE id = %s", soon, soon, tournament_id
    )
    await asyncio.wait_for(asyncio.gather(*(seat.started.wait() for seat in seats)), PATIENCE_SECONDS)
    late_ms = (datetime.now(UTC) - soon) / timedelta(milliseconds=1)
    print(f"\n{players} players: the last was told of the start {late_ms:.0f} ms after its time")
    return seats


async def measure(stack: Stack, parts: dict[str, Process], players: int, seconds: float, pause: float) -> float:
    """Prints a report, and gives the delay at the 99th percentile in ms."""
    chance, figures = random.Random(52), Figures()
    async with AsyncExitStack() as endings:
        seats = await gather(stack, parts, players, endings)
        [(cards,)] = stack.query("SELECT cards FROM games_attempt WHERE id = %s", seats[0].attempt)
        solution = list(solver_for(GAME).solve(Deal.from_json(cards)).moves)
        for seat in seats:
            seat.solution, seat.figures = solution, figures
            await seat.skip(chance.randint(1, len(solution) // 2))  # few cards go up in an opening
        before, until = {name: part.cpu_seconds() for name, part in parts.items()}, time.monotonic() + seconds
        await asyncio.gather(*(seat.play(pause, until, chance) for seat in seats))
        shares = ", ".join(
            f"{name} {(part.cpu_seconds() - before[name]) / seconds:.0%}" for name, part in parts.items()
        )
        await asyncio.sleep(SECONDS_FOR_STRAGGLERS)
    moves, delays = len(figures.moves.seconds), [1000 * delay for delay in figures.delays]
    median, tail, worst = (percentile(delays, share) for share in (0.5, 0.99, 1))
    print(f"  {moves:,} moves, {moves / seconds:.0f} a second, {figures.moves.errors.total()} failed")
    print(
        f"  to the others: median {median:.0f} ms, 99th percentile {tail:.0f} ms, worst {worst:.0f} ms"
        f", of {len(delays):,}"
    )
    print(f"  to the mover:  median {figures.moves.ms(0.5):.0f} ms, 99th percentile {figures.moves.ms(0.99):.0f} ms")
    print(f"  of one core:   {shares}", flush=True)
    return tail


def main() -> None:
    options = read_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the site is taken down
    print(
        f"{os.cpu_count()} cores for everything. The baseline is a small tournament on the same processes.", flush=True
    )
    with Stack() as stack:
        parts = {
            "web": stack.web(options.web),
            "sockets": stack.sockets(),
            "worker": stack.worker(),
            "beat": stack.beat(),
        }
        parts |= {"PostgreSQL": stack.postgres, "Redis": stack.redis}
        uvloop.run(measure(stack, parts, BASELINE_PLAYERS, BASELINE_SECONDS, BASELINE_PAUSE))
        tail = uvloop.run(measure(stack, parts, options.players, options.seconds, options.pause))
    print(f"\nThe goal of under {GOAL_MS} ms at the 99th percentile is {'met' if tail < GOAL_MS else 'missed'}.")


if __name__ == "__main__":
    main()
