"""Which day is in play, looking its dailies up, and making one.

The times stored with the deals decide, so a day that has opened keeps them when the site's zone changes.
"""

import secrets
import threading
from collections.abc import Sequence
from dataclasses import asdict
from datetime import date, datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone

from games.engine.catalog import GAMES
from games.engine.moves import write_log
from games.models import Daily, Edition
from games.solvers.vouching import Vouched, find_daily
from games.solvers.week import featured_game, planned_level
from kabale.days import DayTimes, times_of, today
from kabale.prepared import Lookup, Prepared
from kabale.refusals import not_found, too_busy
from kabale.request_slots import release_slot
from kabale.solver_pool import run_solver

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


MOST_WAITING_FOR_TODAY = 4  # each holds a thread that a move may need

_OF_A_DAY, _DAILY = Lookup(Daily, day=date), Lookup(Daily, game=str, day=date)
_making_today, _waiting_for_today = threading.Lock(), threading.Semaphore(MOST_WAITING_FOR_TODAY)


def offered_games() -> list[str]:
    return [game for game in GAMES if game in (settings.KABALE_GAMES or GAMES)]


def opened_daily(game: str, day: date) -> Daily:
    """The daily of a day that has begun. Any other is 404."""
    daily = _DAILY.find(game, day) if game in GAMES else None
    if daily and daily.opens_at <= timezone.now():
        return daily
    if game in offered_games() and day == day_in_play():
        return todays_daily(game, day)
    raise not_found()


def todays_dailies() -> list[Daily]:
    day = day_in_play()
    stocked = {daily.game: daily for daily in _OF_A_DAY.find_all(day)}
    return [stocked.get(game) or todays_daily(game, day) for game in offered_games()]


def featured_among(dailies: Sequence[Daily]) -> Daily:
    """The deal of the day. None was planned on a day of the first edition, or if its game has been switched off."""
    if planned := [daily for daily in dailies if daily.featured]:
        return min(planned, key=lambda daily: daily.pk)
    by_game = {daily.game: daily for daily in dailies}
    return by_game[featured_game(dailies[0].day, list(by_game))]


def todays_daily(game: str, day: date) -> Daily:
    """Makes the deal if the worker has been down for so long that it is missing."""
    if daily := _DAILY.find(game, day):
        return daily
    if not _waiting_for_today.acquire(blocking=False):
        raise too_busy()
    try:
        release_slot()
        with _making_today:
            return _DAILY.find(game, day) or make_daily(game, day)
    finally:
        _waiting_for_today.release()


def make_daily(game: str, day: date) -> Daily:
    """When two are made at once, the first one stored stands."""
    fields = found_fields(game, day) | asdict(times_for(day))
    return Daily.objects.get_or_create(game=game, day=day, defaults=fields)[0]


def found_fields(game: str, day: date, seed: bytes | None = None) -> dict[str, Any]:
    """Of a deal that fits the week's plan: that of `seed` if it does, or else a new one."""
    games = offered_games()
    vouched = run_solver(find_daily, game, planned_level(game, day, games), secrets.token_bytes(32), seed, game=game)
    return stored_fields(vouched) | {"featured": game == featured_game(day, games)}


def stored_fields(vouched: Vouched) -> dict[str, Any]:
    return {
        "seed": vouched.seed.hex(),
        "cards": vouched.deal.to_json(),
        "solution": write_log(vouched.solution),
        "tip_version": vouched.tip_version,
        "par": vouched.par,
        "par_is_fewest": vouched.par_is_fewest,
        "ease": vouched.ease,
        "level": vouched.level.value,
        "edition": Edition.HOUSE,
        "house": {
            game.role.value: {"log": write_log(game.log), "cards_up": game.score.cards_up, "moves": game.score.moves}
            for game in vouched.house
        },
    }
