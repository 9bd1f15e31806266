from datetime import date

import pytest

from leaderboards.scoring import ALL_TIME, month_of, neighbours_of, read_period, week_of


def test_new_year_belongs_to_the_week_that_has_its_thursday():
    week = week_of(date(2027, 1, 3))
    assert (week.name, week.first, week.last) == ("2026-W53", date(2026, 12, 28), date(2027, 1, 3))


@pytest.mark.parametrize("period", [week_of(date(2027, 1, 3)), month_of(date(2028, 2, 29)), ALL_TIME])
def test_a_period_is_read_back_from_its_name(period):
    assert read_period(period.name) == period


@pytest.mark.parametrize(
    "name", ["", "2027-W53", "2026-W00", "2026-13", "2026-1", "0000-01", "2026-12\n", "２０２６-12"]
)
def test_what_names_no_period_is_not_read(name):
    assert read_period(name) is None


def test_neighbours_reach_no_further_than_the_sites_days():
    first, last = date(2026, 12, 31), date(2027, 1, 1)
    assert neighbours_of(month_of(first), first, last) == (None, month_of(last))
    assert neighbours_of(month_of(last), first, last) == (month_of(first), None)
    assert neighbours_of(ALL_TIME, first, last) == (None, None)
