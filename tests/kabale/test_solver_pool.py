import logging
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import replace
from itertools import islice

import psutil
import pytest
from django.core.cache import cache

from hosting.logs import DiscreetFormatter
from kabale import solver_pool
from kabale.refusals import RefusalError
from kabale.solver_pool import Kind, run_solver, stop_solvers
from tests.support import pondering
from tests.support.stack import wait_until

PATIENT = Kind("test", niceness=3, budget_seconds=120, wait_seconds=120)
HASTY = replace(PATIENT, wait_seconds=0)


@pytest.fixture(autouse=True)
def real_children(settings):
    settings.KABALE_SOLVER_POOL = True
    cache.clear()
    yield
    stop_solvers()


def ask(function, *args, kind=PATIENT, **how):
    """The answer, or None for "busy"."""
    with suppress(RefusalError):
        return run_solver(function, *args, kind=kind, **how)
    return None


def has_ended(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def test_work_runs_in_one_niced_child_which_ends_when_idle(monkeypatch):
    pid, niceness = ask(pondering.whereabouts)
    assert pid != os.getpid()
    assert niceness == min(19, os.nice(0) + 3)
    assert ask(pondering.whereabouts)[0] == pid
    monkeypatch.setattr(solver_pool, "IDLE_SECONDS", 0)
    ask(pondering.chatter)
    wait_until(lambda: has_ended(pid))
    assert ask(pondering.chatter) == "answer"


def test_an_error_reaches_the_caller_and_the_log_shows_where_it_arose():
    with pytest.raises(KeyError) as raised:
        ask(pondering.fail)
    record = logging.makeLogRecord({"name": "games", "exc_info": (KeyError, raised.value, raised.tb)})
    logged = DiscreetFormatter(as_json=False).format(record)
    assert "pondering.py" in logged


@pytest.mark.parametrize("work", [(pondering.fail_unsendably,), (os._exit, 1)])
def test_a_child_that_dies_or_cannot_be_understood_does_not_spoil_the_next_job(work):
    assert ask(*work) is None
    assert ask(pondering.chatter) == "answer"


def test_a_child_that_was_killed_while_idle_is_replaced():
    pid = ask(pondering.whereabouts)[0]
    psutil.Process(pid).kill()
    wait_until(lambda: ask(pondering.chatter))


def test_work_past_its_budget_is_killed_and_refused(tmp_path):
    with pytest.raises(RefusalError) as refused:
        run_solver(pondering.until_released, tmp_path, kind=replace(PATIENT, budget_seconds=0.5))
    assert (refused.value.status, refused.value.retry_after) == (503, 2)
    wait_until(lambda: not any(map(is_solver, psutil.Process().children())))


def is_solver(process):
    with suppress(psutil.NoSuchProcess):  # a zombie too
        return "--multiprocessing-fork" in process.cmdline()
    return False


def living_children(pid):
    return [child for child in psutil.Process(pid).children() if not has_ended(child.pid)]


def test_a_crowd_in_a_slow_game_leaves_threads_free_and_holds_up_no_other_game(tmp_path):
    with ThreadPoolExecutor(40) as threads:
        crowd = [
            threads.submit(ask, pondering.note_down_when_released, tmp_path, n, game="slow", player=n, key=str(n))
            for n in range(40)
        ]
        assert [call.result() for call in islice(as_completed(crowd), 8)] == [None] * 8
        assert ask(pondering.chatter, game="quick", player=99) == "answer"
        (tmp_path / "released").touch()
    again = [ask(pondering.note_down, tmp_path, "anew", game="slow", player=n, key=str(n)) for n in range(40)]
    assert again == list(range(40))


def test_players_take_turns(tmp_path):
    for player, word in [(1, "a"), (1, "b"), (1, "c"), (2, "other")]:
        ask(pondering.note_down_when_released, tmp_path, word, kind=HASTY, player=player, key=word)
    (tmp_path / "released").touch()
    wait_until(lambda: ask(pondering.note_down, tmp_path, "anew", kind=HASTY, player=1, key="c"))
    assert (tmp_path / "notes").read_text().split()[:4] == ["a", "other", "b", "c"]


def test_the_same_work_is_done_once_though_asked_for_at_once_again_and_in_another_process(tmp_path):
    work = (pondering.note_down_when_released, tmp_path, "once")
    with ThreadPoolExecutor(4) as threads:
        # Two lanes share only the cache, as two processes do.
        calls = [threads.submit(ask, *work, game=lane, key="same") for lane in "aabb"]
        wait_until(lambda: (tmp_path / "begun").exists() and len(solver_pool._waiting) == 4)
        (tmp_path / "released").touch()
    assert [*(call.result() for call in calls), ask(*work, key="same")] == ["once"] * 5
    assert (tmp_path / "notes").read_text() == "once\n"


ASKING = (
    "import sys, django; django.setup(); from django.conf import settings; settings.KABALE_SOLVER_POOL = True;"
    "from kabale.solver_pool import run_solver; from tests.support.pondering import until_released;"
    "run_solver(until_released, sys.argv[1])"
)


def test_a_busy_child_ends_with_a_killed_parent(tmp_path):
    with subprocess.Popen([sys.executable, "-c", ASKING, tmp_path]) as parent:
        wait_until((tmp_path / "begun").exists)
        children = living_children(parent.pid)
        parent.kill()
    assert children
    wait_until(lambda: all(has_ended(child.pid) for child in children))


def test_a_parent_that_has_used_a_solver_exits_quietly(tmp_path):
    (tmp_path / "released").touch()
    run = subprocess.run([sys.executable, "-c", ASKING, tmp_path], capture_output=True, timeout=120, check=True)
    assert run.stderr == b""
