"""Beat and the worker, killed or doubled as the day turns. All processes share a clock that the tests put forward."""

import sys
import time
from datetime import date, timedelta
from email.utils import parsedate_to_datetime

import psycopg
import pytest

from games.services.stocking import DAYS_IN_STOCK
from kabale.days import times_of
from tests.support.faults import Crowd, assert_boards_equal_a_rebuild, assert_stored_once, names_on, wait_until_gone
from tests.support.remote import RemotePlayer
from tests.support.stack import wait_until

MINUTE = timedelta(minutes=1)


class Night:
    """A site with a web process and a worker, but no beat."""

    def __init__(self, stack):
        self.stack, self._file = stack, stack.folder / "seconds-ahead"
        self._file.write_text("0")
        stack.env["KABALE_GAMES"] = "fan"
        stack.kabale = [sys.executable, "-m", "tests.support.clock", str(self._file)]
        self.worker, self.server = stack.worker(), stack.serve()

    def day(self):
        return date.fromisoformat(RemotePlayer(self.server).get("/daily")["day"])

    def go_to(self, moment):
        draft = self._file.with_suffix(".draft")
        draft.write_text(str(moment.timestamp() - time.time()))
        draft.replace(self._file)
        wait_until(lambda: self._server_time() >= moment.replace(microsecond=0))

    def _server_time(self):
        return parsedate_to_datetime(RemotePlayer(self.server).http.get("/healthz").headers["Date"])

    def leave_open(self, count):
        """Attempts of accounts who walk away after a move."""
        players = [RemotePlayer(self.server).sign_up() for _ in range(count)]
        started = [player.start("fan") for player in players]
        return [player.play(attempt, attempt["legal"][0]) for player, attempt in zip(players, started, strict=True)]

    def wait_until_settled(self, day, players):
        """The day has closed, each player has one line on its board and in its week, and the stock is full."""
        visitor, week = RemotePlayer(self.server), day.strftime("%G-W%V")
        wait_until(
            lambda: self.stack.query(
                "SELECT 1 FROM games_daily WHERE game = 'fan' AND day = %s AND settled_at IS NOT NULL", day
            )
        )
        wait_until(lambda: len(names_on(visitor.get(f"/leaderboards/fan/{day}"))) == players, "a line each")
        names = set(names_on(visitor.get(f"/leaderboards/fan/{day}")))
        wait_until(lambda: names <= set(names_on(visitor.get(f"/seasons/fan/{week}"))), "the week's points")
        ahead = "SELECT count(*) FROM games_daily WHERE game = 'fan' AND day > %s AND day <= %s"
        today = self.day()
        wait_until(lambda: self.stack.query(ahead, today, today + timedelta(DAYS_IN_STOCK)) == [(DAYS_IN_STOCK,)])
        assert_boards_equal_a_rebuild(self.stack)


@pytest.fixture(scope="module")
def night(stack):
    return Night(stack)


@pytest.fixture
def times(night):
    """It is half an hour before midnight."""
    times = times_of(night.day())
    night.go_to(times.ends_at - 30 * MINUTE)
    return times


@pytest.mark.quick
def test_midnight_needs_no_beat_and_the_close_is_made_up_when_it_is_back(night, stack, times):
    day, beat = night.day(), stack.beat()
    [abandoned] = night.leave_open(1)
    with Crowd(stack, night.server, size=2) as crowd:
        wait_until((stack.folder / "kabale-beat-lives").exists)
        beat.kill()
        night.go_to(times.ends_at + MINUTE)
        assert RemotePlayer(night.server).start("fan")["day"] == str(day + timedelta(days=1))
        crowd.wait_for_moves()
    assert crowd.setbacks == []

    night.go_to(times.closes_at + MINUTE)
    beat.start()
    night.wait_until_settled(day, players=3)
    assert_stored_once(stack, abandoned["id"], abandoned["log"])
    beat.stop()


def test_a_worker_killed_in_the_middle_of_closing_a_day_leaves_it_to_the_next(night, stack, times):
    day, abandoned = night.day(), night.leave_open(3)
    with psycopg.connect(stack.env["DATABASE_URL"]) as blocker:
        # Holding one attempt keeps the task inside its work for as long as we like.
        blocker.execute("SELECT 1 FROM games_attempt WHERE id = %s FOR UPDATE", [abandoned[-1]["id"]])
        night.go_to(times.closes_at + MINUTE)
        with Crowd(stack, night.server, size=2) as crowd:
            beat = stack.beat()
            waiting = "SELECT 1 FROM pg_stat_activity WHERE %s = ANY(pg_blocking_pids(pid))"
            wait_until(lambda: stack.query(waiting, blocker.info.backend_pid), "the task to reach the attempt")
            family = night.worker.family()
            night.worker.kill()
            wait_until_gone(family)
            blocker.rollback()
            crowd.wait_for_moves()
            assert stack.query("SELECT status FROM games_attempt WHERE id = %s", abandoned[-1]["id"]) == [("playing",)]
            night.worker.start()
            night.go_to(times.closes_at + 12 * MINUTE)  # when every task is due again
            night.wait_until_settled(day, players=3)
    assert crowd.setbacks == []
    beat.stop()


def test_two_beats_and_two_workers_close_a_day_once_and_stock_one_deal_a_day(night, stack, times):
    day, doubled = night.day(), [stack.beat(), stack.beat(), stack.worker()]
    earlier = RemotePlayer(night.server).get(f"/leaderboards/fan/{day}")["total"]
    night.leave_open(2)
    with Crowd(stack, night.server, size=2) as crowd:
        night.go_to(times.ends_at + MINUTE)
        crowd.wait_for_moves()
    night.go_to(times.closes_at + MINUTE)
    night.wait_until_settled(day, players=earlier + 4)
    assert crowd.setbacks == []
    for process in [*doubled, night.worker]:
        assert process.running
        assert "ERROR" not in process.log
