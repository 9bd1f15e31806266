"""The site's day: a calendar date in one zone, for everybody."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

GRACE = timedelta(hours=1)


@dataclass(frozen=True, slots=True)
class DayTimes:
    opens_at: datetime
    ends_at: datetime  # midnight, when the next deal opens
    closes_at: datetime  # the last moment for attempts that started before midnight


def today() -> date:
    return timezone.localdate(timezone=timezone.get_default_timezone())


def times_of(day: date) -> DayTimes:
    ends_at = _midnight(day + timedelta(days=1))
    return DayTimes(_midnight(day), ends_at, ends_at + GRACE)


def _midnight(day: date) -> datetime:
    # In UTC, where adding an hour adds an hour on the nights when the clocks change too.
    return datetime.combine(day, time(), timezone.get_default_timezone()).astimezone(UTC)
