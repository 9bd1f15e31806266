from datetime import UTC, date, datetime, timedelta

import pytest
import time_machine

from kabale.days import times_of, today

HOUR, INSTANT = timedelta(hours=1), timedelta(microseconds=1)


def today_at(moment):
    with time_machine.travel(moment, tick=False):
        return today()


def test_the_day_turns_at_midnight_in_copenhagen():
    times = times_of(date(2026, 12, 25))
    assert times.opens_at == datetime(2026, 12, 24, 23, tzinfo=UTC)
    assert times.closes_at == datetime(2026, 12, 26, 0, tzinfo=UTC)


@pytest.mark.parametrize(
    ("zone", "day", "hours"),
    [
        ("Europe/Copenhagen", date(2026, 3, 29), 23),
        ("Europe/Copenhagen", date(2026, 10, 25), 25),
        ("America/Santiago", date(2025, 9, 7), 23),  # its midnight does not exist
        ("America/Santiago", date(2025, 4, 5), 25),  # its last hour comes twice
        ("America/Havana", date(2025, 11, 2), 25),  # its midnight comes twice
        ("Australia/Lord_Howe", date(2025, 10, 5), 23.5),
    ],
)
def test_days_follow_each_other_without_gap_when_the_clocks_change(settings, zone, day, hours):
    settings.TIME_ZONE = zone
    assert times_of(day).ends_at - times_of(day).opens_at == hours * HOUR
    for near in (day + timedelta(days=ahead) for ahead in (-1, 0, 1)):
        times = times_of(near)
        assert today_at(times.opens_at) == today_at(times.ends_at - INSTANT) == near
        assert today_at(times.ends_at) == near + timedelta(days=1)
        assert times.closes_at - times.ends_at == HOUR
