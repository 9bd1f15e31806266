"""Which day is in play, looking its dailies up, and keeping a stock of them.

The times stored with the deals decide, so a day that has opened keeps them when the site's zone changes.
"""

import secrets
import threading
from dataclasses import asdict
from datetime import date, datetime, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.engine.catalog import GAMES
from games.engine.moves import write_log
from games.models import Daily, Mode
from games.solvers.catalog import solver_for
from games.solvers.vouching import Vouched, find_daily, vouch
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


DAYS_IN_STOCK = 14
MOST_WAITING_FOR_TODAY = 4  # each holds a thread that a move may need
# A day this near is left alone, so that no clock's error lets a deal change under a player.
FROZEN_BEFORE_OPENING = timedelta(minutes=5)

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
    fields = stored_fields(_find(game, day)) | asdict(times_for(day))
    return Daily.objects.get_or_create(game=game, day=day, defaults=fields)[0]


def days_to_stock() -> list[tuple[str, date]]:
    """The dailies that are missing or out of date, the nearest first."""
    current = day_in_play()
    days = [current + timedelta(days=ahead) for ahead in range(DAYS_IN_STOCK + 1)]
    stocked = {(daily.game, daily.day): daily for daily in Daily.objects.filter(day__in=days)}
    wanted = [(game, day) for day in days for game in offered_games()]
    return [key for key in wanted if key not in stocked or _is_stale(stocked[key])]


def stock_daily(game: str, day: date) -> None:
    """Makes a daily, or renews one that has not begun. It is safe to repeat, and to run twice at once."""
    daily = Daily.objects.filter(game=game, day=day).first()
    if daily is None:
        make_daily(game, day)
    elif daily.settled_at and _is_stale(daily):
        _deal_again(daily, _find(game, day))
    elif _is_stale(daily):
        vouched = run_solver(vouch, game, bytes.fromhex(daily.seed), game=game)
        if vouched is None or vouched.level != daily.level:
            vouched = _find(game, day)
        _unplayed(daily).update(**stored_fields(vouched))


def days_in_stock() -> int:
    """For how many days after today every game has its deal."""
    current = day_in_play()
    stocked = set(Daily.objects.filter(day__gt=current).values_list("game", "day"))
    days = 0
    while all((game, current + timedelta(days=days + 1)) in stocked for game in offered_games()):
        days += 1
    return days


def _is_stale(daily: Daily) -> bool:
    """Whether a day that has not begun was stocked for another Tip, or published by a clock that was ahead."""
    outdated = daily.settled_at is not None or daily.tip_version != solver_for(daily.game).tip_version
    return outdated and _unplayed(daily).exists()


def _unplayed(daily: Daily) -> QuerySet[Daily]:
    """The daily, if its deal may still change. A ranked attempt at it shows that a clock is or was wrong."""
    unopened = Daily.objects.filter(day__gt=day_in_play(), opens_at__gt=timezone.now() + FROZEN_BEFORE_OPENING)
    return unopened.filter(pk=daily.pk).exclude(attempts__ranked=True)


@transaction.atomic
def _deal_again(daily: Daily, vouched: Vouched) -> None:
    """Games begun from the archive meanwhile keep the cards that they were dealt."""
    if _unplayed(daily).filter(seed=daily.seed).update(**stored_fields(vouched), settled_at=None):
        daily.attempts.update(daily=None, cards=daily.cards, mode=Mode.CUSTOM)


def _find(game: str, day: date) -> Vouched:
    return run_solver(find_daily, game, day, offered_games(), secrets.token_bytes(32), game=game)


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
    }
