import threading
from contextlib import contextmanager

import pytest

from kabale import turns


@contextmanager
def request_in_thread(then=lambda: None):
    """Gives an event that is set once it runs. It stays until the block ends."""
    running, may_end = threading.Event(), threading.Event()

    def serve():
        with turns.taking_turns():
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
    monkeypatch.setattr(turns, "_turns", threading.Semaphore(1))
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 120)


def test_a_request_waits_until_the_one_before_it_has_ended():
    with turns.taking_turns(), request_in_thread() as running:
        assert not running.wait(0.1)
        turns.step_aside()
        assert running.wait(60)


def test_one_that_steps_aside_lets_the_next_run_and_frees_no_second_turn():
    with request_in_thread(turns.step_aside) as first, request_in_thread(turns.step_aside) as second:
        assert first.wait(60)
        assert second.wait(60)
    assert [turns._turns.acquire(blocking=False) for _try in range(2)] == [True, False]


def test_a_stuck_request_holds_the_next_up_only_until_its_patience_ends(monkeypatch):
    monkeypatch.setattr(turns, "PATIENCE_SECONDS", 0.01)
    with turns.taking_turns(), request_in_thread() as running:
        assert running.wait(60)
