"""Players and watchers together: how long a move takes, and how soon a win is on every screen."""

import psutil

from benchmarks.load.bench import Bench, Cpu, Row
from benchmarks.load.crowd import SECONDS_A_MOVE, Crowd


async def measure(bench: Bench) -> list[Row]:
    crowd, web, sockets = Crowd(bench, seconds=bench.scaled(60, least=4)), Cpu(), Cpu()
    async with crowd.gathered() as watchers:
        psutil.cpu_percent()
        with bench.metering(crowd.web, web, crowd.seconds), bench.metering(crowd.sockets, sockets, crowd.seconds):
            await crowd.play()
        busy = psutil.cpu_percent()
        median, worst = await watchers.ask("delays", crowd.listed_before, crowd.wins, (0.5, 0.99))
    moves, audience = crowd.moves, f"{crowd.audience:,} watchers"
    return [
        Row(
            f"from a win's reply to {audience}' screens",
            f"{worst:.2f} s (median {median:.2f} s), over {len(crowd.wins):,} wins",
            "under 1 s at the 99th percentile",
            worst < 1,
        ),
        Row(
            f"{crowd.seats:,} players moving every {SECONDS_A_MOVE} s, with {audience}, all on this machine",
            f"{crowd.errors} errors in {len(moves.seconds):,} moves; {moves.ms(0.99):.0f} ms "
            f"(median {moves.ms(0.5):.1f} ms); cores used: web {web.ms / 1000:.2f}, sockets {sockets.ms / 1000:.2f}, "
            f"PostgreSQL and Redis {web.stores / web.units:.2f}; the machine {busy:.0f}% busy",
            "no error; moves under 100 ms at the 99th percentile",
            not crowd.errors and moves.ms(0.99) < 100,
        ),
    ]
