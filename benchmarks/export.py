"""python -m benchmarks.export: how much memory each server takes to send the export of 5,000 games. Linux only."""

import json
import re
import time
from pathlib import Path

import httpx

from tests.support.stack import Process, Site, Stack

GAMES = 5_000
_FILL = """
from benchmarks.load.filling import print_accounts
from games.engine.moves import read_log
from games.models import Attempt, Daily
from games.services import playing, starting
from accounts.models import Player

print_accounts("keen", 2)
daily = Daily.objects.filter(game="fan").earliest("day")
won, _ = starting.start_daily(Player.objects.create_user("original"), daily.game)
for at, entry in enumerate(read_log(daily.solution)):
    won = playing.append(won, at, [entry])
same = Attempt.objects.values("game", "log", "arrivals", "checkpoint", "status", "cards_up").get(pk=won.pk)
same |= dict(player=Player.objects.get(username="keen0"), mode="custom", cards=daily.cards)
Attempt.objects.bulk_create([Attempt(**same) for _ in range({games})], batch_size=500)
"""


def add_players(site: Site, games: int) -> list[dict[str, str]]:
    """The cookies of a player with that many games, and of one with none."""
    return list(json.loads(site.python(_FILL.format(games=games))).values())


def _peak_bytes(server: Process) -> int:
    statuses = "".join(Path(f"/proc/{member.pid}/status").read_text() for member in server.family())
    return 1024 * sum(map(int, re.findall(r"VmHWM:\s+(\d+)", statuses)))


def _measure(server: Process, keen: dict[str, str], idle: dict[str, str]) -> str:
    address = f"{server.url}/api/v1/me/export"
    httpx.get(address, cookies=idle, trust_env=False, timeout=60).raise_for_status()
    before, began = _peak_bytes(server), time.monotonic()
    with httpx.stream("GET", address, cookies=keen, trust_env=False, timeout=300) as reply:
        waited = time.monotonic() - began
        time.sleep(2)  # a reader on a slow line
        size = len(reply.raise_for_status().read())
    grown = _peak_bytes(server) - before
    return f"{size / 1e6:.0f} MB, begun after {waited:.1f} s; the peak of memory rose by {grown / 1e6:.0f} MB"


def main() -> None:
    with Stack(durable=False) as stack:
        cookies = add_players(stack, GAMES)
        print("kabale serve:  ", _measure(stack.serve(), *cookies))
        print("kabale run web:", _measure(stack.web(), *cookies))


if __name__ == "__main__":
    main()
