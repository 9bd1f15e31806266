"""python -m benchmarks.races: the delay from a move to a rival's socket, on PostgreSQL and Redis, over loopback."""

import argparse
import os
import signal
import time
from contextlib import AsyncExitStack

import uvloop

from benchmarks.load.client import percentile
from benchmarks.races.field import Field
from tests.support.stack import Process, Stack

GOAL_MS = 100
BASELINE_SECONDS, BASELINE_PAUSE = 10, 0.3


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--races", type=int, default=200, help="at once")
    parser.add_argument("--players", type=int, default=3, help="in each race")
    parser.add_argument("--pause", type=float, default=2.0, help="seconds between a player's moves, on average")
    parser.add_argument("--seconds", type=float, default=45, help="of play")
    parser.add_argument("--web", type=int, default=2, help="HTTP processes")
    return parser.parse_args()


async def measure(
    stack: Stack, parts: dict[str, Process], races: int, players: int, seconds: float, pause: float
) -> float:
    """Prints a report, and gives the delay at the 99th percentile in ms."""
    async with AsyncExitStack() as endings:
        field = Field(stack, parts["web"].url, parts["sockets"].url, endings)
        await field.gather(races, players)
        before = _cpu_seconds(parts)
        figures = await field.play(seconds, pause)
        after = _cpu_seconds(parts)
    moves, failed = len(figures.moves.seconds), figures.moves.errors.total()
    # One that never arrived counts as the slowest.
    delays = [1000 * delay for delay in figures.delays] + [float("inf")] * field.unheard
    median, tail, worst = (percentile(delays, share) for share in (0.5, 0.99, 1))
    costs = ", ".join(f"{name} {1000 * (after[name] - before[name]) / max(1, moves):.2f}" for name in after)
    print(f"\n{races} × {players} players: {moves:,} moves, {moves / seconds:.0f} a second, {failed} failed")
    print(f"  to a rival:   median {median:.1f} ms, 99th percentile {tail:.1f} ms, worst {worst:.0f} ms")
    print(f"                of {len(delays):,}; {field.unheard} never arrived")
    print(f"  to the mover: median {figures.moves.ms(0.5):.1f} ms, 99th percentile {figures.moves.ms(0.99):.1f} ms")
    print(f"  CPU ms a move: {costs}", flush=True)
    return tail


def _cpu_seconds(parts: dict[str, Process]) -> dict[str, float]:
    return {name: part.cpu_seconds() for name, part in parts.items()} | {"the players": time.process_time()}


def main() -> None:
    options = read_options()
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the site is taken down
    print(f"{os.cpu_count()} cores for everything. The baseline is one race alone on the same processes.", flush=True)
    with Stack() as stack:
        parts = {"web": stack.web(options.web), "sockets": stack.sockets()}
        parts |= {"PostgreSQL": stack.postgres, "Redis": stack.redis}
        uvloop.run(measure(stack, parts, 1, options.players, BASELINE_SECONDS, BASELINE_PAUSE))
        tail = uvloop.run(measure(stack, parts, options.races, options.players, options.seconds, options.pause))
    print(f"\nThe goal of under {GOAL_MS} ms at the 99th percentile is {'met' if tail < GOAL_MS else 'missed'}.")


if __name__ == "__main__":
    main()
