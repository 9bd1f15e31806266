import threading
from contextlib import contextmanager
from itertools import count
from types import SimpleNamespace

import pytest

from kabale import request_slots
from tests.support.stack import wait_until


@contextmanager
def request_in_thread(then=lambda: None):
    """Gives an event that is set once it runs. It stays until the block ends."""
    running, may_end = threading.Event(), threading.Event()

    def serve():
        with request_slots.request_slot():
            then()
            running.set()
            may_end.wait()

    thread = threading.Thread(target=serve)
    thread.start()
    try:
        yield running
    finally:
        may_end.set()
        thread.join()


@pytest.fixture(autouse=True)
def _one_turn(monkeypatch):
    monkeypatch.setattr(request_slots, "_turns", request_slots._Turns())
    monkeypatch.setattr(request_slots, "AT_ONCE", 1)
    monkeypatch.setattr(request_slots, "PATIENCE_SECONDS", 120)


def test_a_request_waits_until_the_one_before_it_has_ended():
    with request_slots.request_slot(), request_in_thread() as running:
        assert not running.wait(0.1)
        request_slots.release_slot()
        assert running.wait(60)


def test_one_that_steps_aside_lets_the_next_run_and_frees_no_second_turn():
    with (
        request_in_thread(request_slots.release_slot) as first,
        request_in_thread(request_slots.release_slot) as second,
    ):
        assert first.wait(60)
        assert second.wait(60)
    test_a_request_waits_until_the_one_before_it_has_ended()


def queue_up(many, work):
    """Starts requests that come in this order, while the caller has the turn."""

    def serve(number):
        with request_slots.request_slot():
            work(number)

    threads = [threading.Thread(target=serve, args=(number,)) for number in range(many)]
    for waiting, thread in enumerate(threads, 1):
        thread.start()
        wait_until(lambda waiting=waiting: len(request_slots._turns._queue) == waiting)
    return threads


def test_a_newcomer_goes_behind_those_who_wait():
    order = []
    with request_slots.request_slot():
        queue_up(5, order.append)
    with request_slots.request_slot():
        assert order == [0, 1, 2, 3, 4]


@pytest.mark.parametrize(("cpu_seconds_a_reading", "runs_anyway"), [(0, True), (1, False)])
def test_while_turns_are_passed_on_a_request_runs_anyway_only_in_an_idle_process(
    monkeypatch, cpu_seconds_a_reading, runs_anyway
):
    readings = count()

    def process_time():
        request_slots._turns._passed_on += 1
        return next(readings) * cpu_seconds_a_reading

    monkeypatch.setattr(request_slots, "PATIENCE_SECONDS", 0.01)
    monkeypatch.setattr(request_slots, "time", SimpleNamespace(process_time=process_time))
    with request_slots.request_slot(), request_in_thread() as running:
        assert running.wait(60 if runs_anyway else 0.2) == runs_anyway
        request_slots.release_slot()


def test_a_stuck_request_holds_the_next_up_only_until_its_patience_ends(monkeypatch):
    monkeypatch.setattr(request_slots, "PATIENCE_SECONDS", 0.01)
    with request_slots.request_slot(), request_in_thread() as running:
        assert running.wait(60)
