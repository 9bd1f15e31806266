"""Redis holds nothing that matters: without it the site is only slower, and it picks Redis up again by itself."""

import signal
import time

import pytest

from tests.support.faults import Crowd, names_on
from tests.support.remote import RemotePlayer
from tests.support.stack import wait_until

pytestmark = pytest.mark.waits


def everything_still_works(production, crowd):
    crowd.wait_for_moves()
    winner = crowd.let_one_win()
    wait_until(lambda: winner in names_on(crowd.board()), "the win on the board")
    crowd.wait_until_watcher_sees(winner)
    returning = RemotePlayer(production.front).sign_in(winner)
    assert returning.start("fan")["status"] == "won"
    assert crowd.setbacks == returning.setbacks == []


def everything_uses_redis_again(production):
    wait_until(lambda: production.total("kabale_redis_up"), "the web process's return to Redis")
    # The counts come by way of Redis, and a task runs only if both beat and the worker are back.
    runs = wait_until(lambda: production.total("kabale_task_runs_total"), "the worker's figures")
    wait_until(lambda: production.total("kabale_task_runs_total") > runs, "a task")
    assert all(process.running for process in production.running.values())


def keep_playing(crowd, seconds):
    until = time.monotonic() + seconds
    while time.monotonic() < until:
        crowd.wait_for_moves()


def test_restarting_redis_or_wiping_it_costs_no_request(production):
    with Crowd(production, production.front, size=3, pause=1) as crowd:
        production.redis.stop()
        production.redis.start()
        everything_still_works(production, crowd)
        wait_until(lambda: production.total("kabale_redis_up"), "the web process's return to Redis")
        production.redis.client.flushall()
        everything_still_works(production, crowd)
        everything_uses_redis_again(production)


def test_play_goes_on_while_redis_is_down(production):
    with Crowd(production, production.front, size=2, pause=1) as crowd:
        production.redis.stop(signal.SIGKILL)
        try:
            keep_playing(crowd, seconds=31)  # every frequent task falls due meanwhile
            everything_still_works(production, crowd)
        finally:
            production.redis.start()
        everything_uses_redis_again(production)


def test_play_goes_on_while_redis_hangs(production):
    with Crowd(production, production.front, size=2, pause=1) as crowd:
        production.redis.freeze()
        try:
            keep_playing(crowd, seconds=15)  # past every timeout that we give Redis
            everything_still_works(production, crowd)
        finally:
            production.redis.thaw()
        everything_uses_redis_again(production)
