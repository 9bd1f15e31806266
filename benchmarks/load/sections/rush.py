"""Players and watchers together: how long a move takes, and how soon a win is on every screen."""

import psutil

from benchmarks.load.bench import Bench, Cpu, Row
from benchmarks.load.client import any_address, headers_for
from benchmarks.load.crowd import SECONDS_A_MOVE, Crowd
from benchmarks.load.socket_client import SocketClient


async def measure(bench: Bench) -> list[Row]:
    crowd, web, sockets = Crowd(bench, seconds=bench.scaled(60, least=4)), Cpu(), Cpu()
    async with crowd.gathered() as watchers:
        whole, small = SocketClient(0, lambda size: None), SocketClient(0, lambda size: None)
        await whole.open(bench.board_socket(crowd.sockets), headers_for({}, any_address()))
        await small.open(f"{bench.board_socket(crowd.sockets)}?brief=true&limit=6", headers_for({}, any_address()))
        psutil.cpu_percent()
        with bench.metering(crowd.web, web, crowd.seconds), bench.metering(crowd.sockets, sockets, crowd.seconds):
            await crowd.play()
        busy = psutil.cpu_percent()
        small_kb, whole_kb = (socket.received * 600 / crowd.seconds / 1000 for socket in (small, whole))
        median, worst = await watchers.ask("delays", crowd.listed_before, crowd.wins, (0.5, 0.99))
    moves, audience = crowd.moves, f"{crowd.audience:,} watchers"
    return [
        Row(
            "the small board beside the table, in ten minutes at this pace",
            f"{small_kb:.0f} KB, against {whole_kb:,.0f} KB for the whole board",
            "under 100 KB",
            small_kb < 100,
        ),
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
