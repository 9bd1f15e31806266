"""One request at a time, to one web process. Every rank is checked against plain SQL, which is the baseline."""

import json
import time
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import partial
from http.client import HTTPConnection
from random import Random
from statistics import median, quantiles

from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext

from accounts.models import Player
from benchmarks.boards import filling
from games.models import Daily
from games.services.closing import close_days
from kabale.days import times_of, today
from leaderboards.models import Result
from leaderboards.replies import show_board
from leaderboards.services.awarding import catch_up
from leaderboards.services.boards import Leaderboard

ASKERS = 20
CLOSED_DAY_SIZE = 100_000
COLUMNS = ["results", "first page", "my rank", "any page", "whole HTML page", "baseline: my rank by `COUNT`"]


def measure(port: int, sizes: Sequence[int], requests: int, plans: bool) -> None:
    web, daily = HTTPConnection("127.0.0.1", port, timeout=60), Daily.objects.get(game="fan", day=today())
    api, random = f"/api/v1/leaderboards/fan/{daily.day}", Random(1)

    def get(path: str, cookie: str = "") -> bytes:
        web.close()  # filling takes longer than a server keeps an idle connection
        web.request("GET", path, headers={"Cookie": cookie})
        response = web.getresponse()
        if response.status != 200:
            raise RuntimeError(f"{path} gave {response.status}")
        return response.read()

    print(
        "Milliseconds: the median (and the 95th percentile).\n", _row(COLUMNS), _row(["---"] * len(COLUMNS)), sep="\n"
    )
    for filled, size in zip([0, *sizes], sizes, strict=False):
        filling.add_players(range(filled + 1, size + 1))
        filling.add_playing(daily, range(1, size + 1))
        filling.add_results(daily, range(filled + 1, size + 1))
        askers = {player: _cookie(player) for player in Player.objects.filter(pk__in=range(1, size, size // ASKERS))}
        for player, cookie in askers.items():
            if json.loads(get(api, cookie))["me"]["rank"] != _counted_rank(daily, player):
                raise RuntimeError(f"the rank of {player} is wrong")
        calls: list[list[Callable[[], object]]] = [
            [partial(get, api)],
            [partial(get, f"{api}?limit=1", cookie) for cookie in askers.values()],
            [partial(get, f"{api}?offset={random.randrange(size)}") for _page in range(ASKERS)],
            [partial(get, f"/boards/fan/{daily.day}/", cookie) for cookie in askers.values()],
        ]
        baseline = _timed([partial(_counted_rank, daily, player) for player in askers], 2 * ASKERS)
        print(_row([f"{size:,}", *(_timed(each, requests) for each in calls), baseline]), flush=True)
    if plans:
        _print_plans(daily, list(askers)[ASKERS // 2])

    size = min(CLOSED_DAY_SIZE, sizes[-1])
    print(f"\nClosing a day of {size:,} results, with all its season tables: {_close_a_day(daily, size):.1f} s")
    season = [partial(get, "/api/v1/seasons/all/all", _cookie(Player.objects.get(pk=size // 2)))]
    print(f"A season's first page with my rank, among {size:,}: {_timed(season, requests)} ms")


def _timed(calls: Sequence[Callable[[], object]], count: int) -> str:
    times = []
    for turn in range(-len(calls), count):
        began = time.perf_counter()
        calls[turn % len(calls)]()
        times.append(1000 * (time.perf_counter() - began))
    warm = times[len(calls) :]
    return f"{median(warm):.1f} ({quantiles(warm, n=20)[-1]:.1f})"


def _counted_rank(daily: Daily, player: Player) -> int:
    mine = Result.objects.get(daily=daily, player=player, day=daily.day)
    return 1 + Result.objects.filter(daily=daily, listing=mine.listing, hidden=False, key__lt=mine.key).count()


def _cookie(player: Player) -> str:
    client = Client()
    client.force_login(player)
    return "; ".join(f"{name}={cookie.value}" for name, cookie in client.cookies.items())


def _close_a_day(like: Daily, size: int) -> float:
    past = Daily.objects.get(pk=like.pk)
    past.pk, past.day = None, like.day - timedelta(days=2)
    times = times_of(past.day)
    past.opens_at, past.ends_at, past.closes_at = times.opens_at, times.ends_at, times.closes_at
    past.save()
    filling.add_results(past, range(1, size + 1))
    began = time.perf_counter()
    close_days()
    catch_up()
    return time.perf_counter() - began


def _print_plans(daily: Daily, player: Player) -> None:
    with CaptureQueriesContext(connection) as queries:
        show_board(Leaderboard(daily), player)
    with connection.cursor() as cursor:
        for query in queries.captured_queries:
            cursor.execute(f"EXPLAIN (ANALYZE, COSTS OFF) {query['sql']}")
            print("", query["sql"], *(line for (line,) in cursor.fetchall()), sep="\n")


def _row(cells: Sequence[str]) -> str:
    return f"| {' | '.join(cells)} |"
