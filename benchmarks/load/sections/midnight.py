"""Everybody starts the new deal at once. The clocks are set forward, so that the site meets a real midnight."""

import asyncio
import json
import random
import sys
import time
from datetime import date, timedelta

import aiohttp
import time_machine

from benchmarks.load.bench import GAME, Bench, Row
from benchmarks.load.client import NO_ANSWER, Browser, Timings
from benchmarks.load.playing import Game, browsers, each, start_daily
from tests.support.stack import Process

SECONDS = 10
SECONDS_TO_GET_READY = 10
_KABALE_AHEAD = """
import sys, time, time_machine
from hosting.cli import main
time_machine.travel(time.time() + float(sys.argv[1])).start()
time.time()  # it ticks from its first reading
main(sys.argv[2:])
"""


async def measure(bench: Bench) -> list[Row]:
    number, timings = bench.scaled(1_000, least=2), Timings()
    cookies = [*bench.accounts(number // 2).values(), *[{}] * (number - number // 2)]  # half are new guests
    [(ends_at,)] = bench.stack.postgres.query("SELECT min(ends_at) FROM games_daily WHERE day = %s", bench.day)
    ahead = ends_at.timestamp() - time.time() - SECONDS_TO_GET_READY
    web, sockets = _site_ahead(bench, ahead)
    new_day = str(date.fromisoformat(bench.day) + timedelta(days=1))
    deals: list[tuple[str, str]] = []

    async def arrive(browser: Browser) -> None:
        await asyncio.sleep(begins_at + random.uniform(0.1, SECONDS) - time.time())
        timings.note(await browser.get("/daily"))
        if timings.note(started := await start_daily(browser)).ok:
            attempt = started.json()
            deals.append((attempt["day"], json.dumps(attempt["position"])))
            timings.note(await Game(browser, started).offer(attempt["legal"][:1]))
        try:
            socket = await browser.socket(f"{sockets.url}/ws/leaderboards/{GAME}/{new_day}")
            await socket.receive_str(timeout=60)
        except (aiohttp.ClientError, TimeoutError, TypeError):
            timings.errors[NO_ANSWER] += 1

    with time_machine.travel(time.time() + ahead):
        async with browsers(web.url, cookies) as crowd:
            await each(crowd, lambda browser: browser.get("/me"))
            begins_at = max(ends_at.timestamp(), time.time())
            await asyncio.gather(*map(arrive, crowd))
    errors, days = timings.errors.total(), {day for day, _position in deals}
    return [
        Row(
            f"{number:,} players starting within {SECONDS} s of midnight",
            f"{errors} errors, {len(deals):,} started, {len(set(deals))} deal; "
            f"requests took {timings.ms(0.99):.0f} ms at the 99th percentile",
            "no error, one deal",
            not errors and len(set(deals)) == 1 and days == {new_day},
        )
    ]


def _site_ahead(bench: Bench, seconds: float) -> tuple[Process, Process]:
    usual, bench.stack.kabale = bench.stack.kabale, [sys.executable, "-c", _KABALE_AHEAD, str(seconds)]
    try:
        return bench.stack.web(processes=2), bench.stack.sockets()
    finally:
        bench.stack.kabale = usual
