"""Which day is in play, and when a day opens and ends.

The times stored with the deals decide, so a day that has opened keeps them when the site's zone changes.
"""

from dataclasses import asdict
from datetime import date, datetime, timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Daily
from kabale.days import DayTimes, times_of, today
from kabale.prepared import Prepared

ONE_DAY = timedelta(days=1)
# No two zones' dates are further apart. The bound also keeps the query short however old the site is.
FURTHEST_ZONE = timedelta(days=2)

_LAST_OPENED = Prepared(
    lambda first, last, now: (
        Daily.objects.filter(day__range=(first, last), opens_at__lte=now)
        .order_by("-day", "ends_at")
        .values_list("day", "ends_at")[:1]
    ),
    date,
    date,
    datetime,
)


def day_in_play() -> date:
    """Today's date, except in the first days after a change of zone. It is never a day that has ended."""
    now, local = timezone.now(), today()
    for day, ends_at in _LAST_OPENED.rows(local - FURTHEST_ZONE, local + FURTHEST_ZONE, now):
        return day if now < ends_at else max(day + ONE_DAY, local)
    return local


def times_for(day: date) -> DayTimes:
    """Those of the day's deals or, if it has none yet, from the end of the day before."""
    stored = {daily.day: daily for daily in Daily.objects.filter(day__range=(day - ONE_DAY, day))}
    if daily := stored.get(day):
        return DayTimes(daily.opens_at, daily.ends_at, daily.closes_at)
    before = stored.get(day - ONE_DAY)
    return times_of(day, before.ends_at if before else None)


@transaction.atomic
def follow_zone() -> None:
    """Moves the days that have not opened into the site's zone, all at once, each from the end of the one before."""
    now, ends = timezone.now(), dict[date, datetime]()
    days = Daily.objects.filter(day__gte=today() - FURTHEST_ZONE).order_by("day", "opens_at")
    for day, *stored in days.values_list("day", "opens_at", "ends_at", "closes_at").distinct():
        times = DayTimes(*stored)
        if times.opens_at > now and times != (wanted := times_of(day, ends.get(day - ONE_DAY))):
            # A ranked attempt has been told its close. Only a wrong clock lets one begin so early.
            played = Daily.objects.filter(day=day, attempts__ranked=True)
            if not played.exists():
                Daily.objects.filter(day=day, opens_at__gt=now).update(**asdict(wanted))
                times = wanted
        ends[day] = times.ends_at
