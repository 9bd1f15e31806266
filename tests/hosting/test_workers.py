from datetime import UTC, datetime, timedelta

import pytest

from config.celery import app, schedule
from hosting.workers import EagerScheduler


class NotingScheduler(EagerScheduler):
    def apply_entry(self, entry, producer=None):
        self.queued.append(entry.task)

    def due(self):
        self.queued = []
        while self.tick() <= 0:
            pass
        return self.queued


@pytest.mark.parametrize("jump", [timedelta(hours=-1), timedelta(days=-2), timedelta(days=2)])
def test_the_periodic_tasks_keep_their_pace_when_the_clock_is_set(time_machine, jump):
    time_machine.move_to(datetime(2027, 3, 1, 12, tzinfo=UTC), tick=False)
    beat = NotingScheduler(app)
    assert sorted(beat.due()) == sorted(schedule())
    time_machine.shift(jump)
    assert sorted(beat.due()) == sorted(schedule())
    assert beat.due() == []
    time_machine.shift(31)
    due = beat.due()
    assert "games.tasks.close_days" in due
    assert "accounts.tasks.sweep" not in due


def test_the_end_of_summer_time_holds_no_task_up(time_machine):
    time_machine.move_to(datetime(2027, 10, 31, 0, 59, tzinfo=UTC), tick=False)
    beat = NotingScheduler(app)
    for _half_minute in range(6):
        assert "games.tasks.close_days" in beat.due()
        time_machine.shift(31)
