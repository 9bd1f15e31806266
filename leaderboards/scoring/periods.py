"""Seasons and their names: an ISO week as 2026-W52, a month as 2026-12, and all time as `all`."""

import re
from calendar import monthrange
from dataclasses import dataclass
from datetime import date, timedelta
from typing import Literal

BEST_DAYS_OF_A_WEEK = 5
EVERY_GAME = "all"

_NAME = re.compile(r"(2[0-9]{3})-(W?)([0-9]{2})")


@dataclass(frozen=True, slots=True)
class Period:
    kind: Literal["week", "month", "all"]
    name: str
    first: date
    last: date

    @property
    def days_counted(self) -> int:
        return BEST_DAYS_OF_A_WEEK if self.kind == "week" else (self.last - self.first).days + 1

    def holds(self, day: date) -> bool:
        return self.first <= day <= self.last


ALL_TIME = Period("all", "all", date.min, date.max)


def week_of(day: date) -> Period:
    year, week, weekday = day.isocalendar()
    monday = day - timedelta(days=weekday - 1)
    return Period("week", f"{year}-W{week:02}", monday, monday + timedelta(days=6))


def month_of(day: date) -> Period:
    last = day.replace(day=monthrange(day.year, day.month)[1])
    return Period("month", f"{day.year}-{day.month:02}", day.replace(day=1), last)


def neighbours_of(period: Period, earliest: date, latest: date) -> tuple[Period | None, Period | None]:
    """The week or month before and the one after, as far as there are days from `earliest` to `latest` in them."""
    period_of = week_of if period.kind == "week" else month_of
    before = period_of(period.first - timedelta(days=1)) if earliest < period.first else None
    after = period_of(period.last + timedelta(days=1)) if period.last < latest else None
    return before, after


def read_period(name: str) -> Period | None:
    if name == ALL_TIME.name:
        return ALL_TIME
    if not (parts := _NAME.fullmatch(name)):
        return None
    year, number = int(parts[1]), int(parts[3])
    try:
        return week_of(date.fromisocalendar(year, number, 1)) if parts[2] else month_of(date(year, number, 1))
    except ValueError:
        return None
