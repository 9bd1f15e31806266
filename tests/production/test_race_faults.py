"""A race on real processes, with everything happening at once, and with each process killed or restarted under it."""

import signal
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from functools import partial
from operator import itemgetter

import pytest
from django.utils import timezone

from tests.support.faults import Contestant, assert_stored_once
from tests.support.remote import RemotePlayer, Watcher
from tests.support.social import solve_race
from tests.support.stack import wait_until
from tests.support.threads import at_once

pytestmark = pytest.mark.waits


@pytest.fixture(scope="module")
def web(stack):
    return stack.web()


def test_a_crowd_that_joins_starts_and_resigns_at_once_gets_sixteen_seats_one_deal_and_one_end(stack, web):
    opened_at = timezone.now()
    host, *others = (RemotePlayer(web) for _ in range(20))
    path = f"/races/{host.post('/races', {'game': 'fan'})['id']}"
    joins = at_once(*(partial(other.offer, f"{path}/join") for other in others))
    assert Counter(reply.status_code for reply in joins) == {200: 15, 409: 4}
    racers = [host, *(other for other, reply in zip(others, joins, strict=True) if reply.is_success)]

    starts = at_once(*[partial(host.post, f"{path}/start")] * 2)
    assert starts[0]["starts_at"] == starts[1]["starts_at"]
    dealt = "SELECT count(*), count(DISTINCT cards) FROM games_attempt WHERE started_at > %s"
    assert stack.query(dealt, opened_at) == [(16, 1)]

    wait_until(lambda: host.get(path)["attempt"], "the start")
    attempts = [racer.get(f"/attempts/{racer.get(path)['attempt']}") for racer in racers]
    at_once(*(partial(racer.play, attempt, "resign") for racer, attempt in zip(racers, attempts, strict=True)))
    assert host.get(path)["status"] == "over"
    rematches = at_once(*(partial(racer.post, f"{path}/rematch") for racer in racers))
    assert len(host.get(f"/races/{rematches[0]['id']}")["players"]) == 16


def test_a_race_stays_whole_when_the_web_process_the_sockets_and_redis_go_down(stack, web):
    sockets = stack.sockets()
    racers = [Contestant(web) for _ in range(4)]
    race_id = racers[0].post("/races", {"game": "fan"})["id"]
    path = f"/races/{race_id}"
    seats = [racer.post(f"{path}/join")["seat"] for racer in racers]

    with ExitStack() as endings:
        pages = [endings.enter_context(Watcher(sockets, f"/ws{path}", racer)) for racer in racers]
        racers[0].post(f"{path}/start")
        sockets.kill()  # during the countdown
        sockets.start()
        attempts = [page.wait_for(lambda race: race["attempt"])["attempt"] for page in pages]
        threads, solution, games = endings.enter_context(ThreadPoolExecutor(4)), solve_race(stack, race_id), []
        for racer, attempt in zip(racers, attempts, strict=True):
            endings.callback(racer.left.set)
            games.append(threads.submit(racer.play_out, racer.get(f"/attempts/{attempt}"), solution))
        wait_until(lambda: all(len(racer.acknowledged) > 2 for racer in racers), "moves")

        def let_win(place):
            racers[place].may_win.set()
            games[place].result()

        def all_see_won(place):
            for page in pages:
                page.wait_for(lambda race: (seats[place], "won") in map(itemgetter("seat", "status"), race["players"]))

        web.stop(signal.SIGKILL)
        web.start()
        let_win(3)
        all_see_won(3)

        stack.redis.stop()
        let_win(2)
        all_see_won(2)
        stack.redis.start()

        sockets.kill()
        let_win(1)
        sockets.start()
        all_see_won(1)

        let_win(0)
        standings = [page.wait_for(lambda race: race["status"] == "over") for page in pages]

    assert any(racer.setbacks for racer in racers)
    for racer, attempt, race in zip(racers, attempts, standings, strict=True):
        assert_stored_once(stack, attempt, racer.acknowledged)
        assert race == {"type": "race", **racer.get(path)}
        assert [(line["rank"], line["seat"]) for line in race["players"]] == list(enumerate(reversed(seats), 1))
