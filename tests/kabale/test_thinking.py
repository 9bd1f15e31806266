import logging
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor, as_completed
from itertools import islice

import psutil
import pytest

from benchmarks.stack import wait_until
from config.running.logs import DiscreetFormatter
from kabale.refusals import RefusalError
from kabale.thinking import Lane, stop_thinking, think
from tests.support import pondering


@pytest.fixture
def lane():
    lane = Lane(niceness=3, seconds=120, most_callers=2)
    yield lane
    lane.stop()


def test_work_runs_in_one_niced_child_whose_printing_does_no_harm(lane):
    pid, niceness = lane.call(pondering.whereabouts, ())
    assert pid != os.getpid()
    assert niceness == min(19, os.nice(0) + 3)
    assert lane.call(pondering.chatter, ()) == "answer"
    assert lane.call(pondering.whereabouts, ())[0] == pid


def test_an_error_reaches_the_caller_and_the_log_shows_where_it_arose(lane):
    with pytest.raises(KeyError) as raised:
        lane.call(pondering.fail, ())
    record = logging.makeLogRecord({"name": "games", "exc_info": (KeyError, raised.value, raised.tb)})
    assert "pondering.py" in DiscreetFormatter(as_json=False).format(record)


def test_a_reply_that_cannot_be_read_does_not_spoil_the_next(lane):
    with pytest.raises(TypeError):
        lane.call(pondering.fail_unsendably, ())
    assert lane.call(pondering.chatter, ()) == "answer"


def test_work_past_its_budget_is_killed_and_refused(tmp_path):
    before = set(psutil.Process().children())
    with pytest.raises(RefusalError) as refused:
        Lane(niceness=0, seconds=0.5, most_callers=1).call(pondering.until_released, (tmp_path,))
    assert (refused.value.status, refused.value.retry_after) == (503, 2)
    assert set(psutil.Process().children()) <= before


def test_a_child_that_died_is_replaced(lane):
    with pytest.raises(RefusalError):
        lane.call(os._exit, (1,))
    assert lane.call(pondering.chatter, ()) == "answer"


def test_callers_past_the_limit_are_refused_while_the_others_wait(lane, tmp_path):
    with ThreadPoolExecutor(5) as threads:
        calls = [threads.submit(lane.call, pondering.until_released, (tmp_path,)) for _ in range(5)]
        first = [call.exception().status for call in islice(as_completed(calls), 3)]
        (tmp_path / "released").touch()
    assert first == [503] * 3
    assert sum(call.exception() is None for call in calls) == 2


def test_a_tip_does_not_wait_behind_long_work(settings, tmp_path):
    settings.KABALE_THINK_APART = True
    with ThreadPoolExecutor(1) as threads:
        long_work = threads.submit(think, pondering.until_released, tmp_path, long=True)
        wait_until((tmp_path / "begun").exists)
        assert think(pondering.chatter) == "answer"
        assert not long_work.done()
        stop_thinking()


def test_a_busy_child_ends_with_a_killed_parent(tmp_path):
    code = (
        "import sys; from kabale.thinking import Lane; from tests.support.pondering import until_released;"
        "Lane(0, 120, 1).call(until_released, sys.argv[1:])"
    )
    with subprocess.Popen([sys.executable, "-c", code, tmp_path]) as parent:
        wait_until((tmp_path / "begun").exists)
        [child] = psutil.Process(parent.pid).children()
        parent.kill()

    def has_ended():
        try:
            return child.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    wait_until(has_ended)
