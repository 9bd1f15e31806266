"""The site's day: a calendar date in one zone, for everybody."""

from dataclasses import dataclass
from datetime import UTC, date, datetime, time, timedelta

from django.utils import timezone

GRACE = timedelta(hours=1)
SHORTEST_DAY = timedelta(hours=12)


@dataclass(frozen=True, slots=True)
class DayTimes:
    opens_at: datetime
    ends_at: datetime  # midnight, when the next deal opens
    closes_at: datetime  # the last moment for attempts that started before midnight


def today() -> date:
    """The date in the site's zone. `games.services.dailies` says which day's deals are in play."""
    return timezone.localdate(timezone=timezone.get_default_timezone())


def times_of(day: date, opens_at: datetime | None = None) -> DayTimes:
    """`opens_at` is the end of the day before, which may have been in another zone."""
    opens_at = opens_at or _midnight(day)
    ends_at = max(_midnight(day + timedelta(days=1)), opens_at + SHORTEST_DAY)
    return DayTimes(opens_at, ends_at, ends_at + GRACE)


def _midnight(day: date) -> datetime:
    # In UTC, where adding an hour adds an hour on the nights when the clocks change too.
    return datetime.combine(day, time(), timezone.get_default_timezone()).astimezone(UTC)
