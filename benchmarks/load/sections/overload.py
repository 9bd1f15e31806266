"""Three times the requests that one process can answer, and then calm."""

import asyncio
import time

from benchmarks.load.bench import GAME, Bench, Row
from benchmarks.load.client import Browser, Reply
from benchmarks.load.playing import each
from tests.support.stack import Process

TIMES_CAPACITY = 3
QUICK_SECONDS = 0.1
PATIENCE_SECONDS = 60


async def measure(bench: Bench) -> list[Row]:
    bench.fill("add_history", GAME, 200, 1)
    rows = []
    for command, start in (("run web", bench.stack.web), ("serve", bench.stack.serve)):
        rows.append(await _flood(bench, command, start()))
        bench.stop_site()
    return rows


async def _flood(bench: Bench, command: str, server: Process) -> Row:
    """With the dearest read, the front page, so that the client needs far less CPU than the site."""
    seconds = bench.scaled(15, least=3)

    async def visit(after: float) -> Reply:
        await asyncio.sleep(after)
        async with Browser(server.url) as browser:
            return await browser.request("GET", "/")

    await each([0] * 20, visit)
    began = time.monotonic()
    rate = TIMES_CAPACITY * len(await each([0] * bench.scaled(300, least=30), visit)) / (time.monotonic() - began)
    began = time.monotonic()
    flood = asyncio.gather(*(visit(number / rate) for number in range(int(rate * seconds))))
    await asyncio.sleep(seconds)
    while not ((probe := await visit(0.1)).ok and probe.seconds < QUICK_SECONDS):
        if time.monotonic() > began + seconds + PATIENCE_SECONDS:
            break
    recovery, replies = time.monotonic() - began - seconds, await flood
    served = sum(reply.ok for reply in replies)
    refused = sum(reply.status == 503 and reply.retry_after is not None for reply in replies)
    others, slowest = len(replies) - served - refused, max(reply.seconds for reply in replies)
    return Row(
        f"`kabale {command}` at {TIMES_CAPACITY} times its capacity ({rate:.0f} requests a second for {seconds} s)",
        f"{served:,} served, {refused:,} refused, {others} failed; the slowest took {slowest:.1f} s; "
        f"quick again after {recovery:.1f} s",
        "503 with `Retry-After`, no wait of 5 s, and recovery within 5 s",
        refused > 0 and not others and slowest < 5 and recovery < 5,
    )
