"""Keeping a stock of dailies, and looking them up."""

import secrets
import threading
from dataclasses import asdict
from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.utils import timezone

from games.engine.catalog import GAMES
from games.engine.moves import write_log
from games.models import Daily
from games.solvers.catalog import solver_for
from games.solvers.vouching import Vouched, find_daily, vouch
from kabale.days import times_of, today
from kabale.prepared import Lookup
from kabale.refusals import not_found, too_busy
from kabale.thinking import think
from kabale.turns import step_aside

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
    if day == today() and game in offered_games():
        return todays_daily(game, day)
    daily = Daily.objects.filter(game=game, day=day, opens_at__lte=timezone.now()).first() if game in GAMES else None
    if daily is None:
        raise not_found()
    return daily


def todays_dailies() -> list[Daily]:
    day = today()
    stocked = {daily.game: daily for daily in _OF_A_DAY.find_all(day)}
    return [stocked.get(game) or todays_daily(game, day) for game in offered_games()]


def todays_daily(game: str, day: date) -> Daily:
    """Makes the deal if the worker has been down for so long that it is missing."""
    if daily := _DAILY.find(game, day):
        return daily
    if not _waiting_for_today.acquire(blocking=False):
        raise too_busy()
    try:
        step_aside()
        with _making_today:
            return _DAILY.find(game, day) or make_daily(game, day)
    finally:
        _waiting_for_today.release()


def make_daily(game: str, day: date) -> Daily:
    """When two are made at once, the first one stored stands."""
    fields = stored_fields(_find(game, day)) | asdict(times_of(day))
    return Daily.objects.get_or_create(game=game, day=day, defaults=fields)[0]


def days_to_stock() -> list[tuple[str, date]]:
    """The dailies that are missing or out of date, the nearest first."""
    days = [today() + timedelta(days=ahead) for ahead in range(DAYS_IN_STOCK + 1)]
    stocked = {(daily.game, daily.day): daily for daily in Daily.objects.filter(day__in=days)}
    wanted = [(game, day) for day in days for game in offered_games()]
    return [key for key in wanted if key not in stocked or _is_stale(stocked[key])]


def stock_daily(game: str, day: date) -> None:
    """Makes a daily, or vouches again for one that has not begun. It is safe to repeat, and to run twice at once."""
    daily = Daily.objects.filter(game=game, day=day).first()
    if daily is None:
        make_daily(game, day)
    elif _is_stale(daily):
        vouched = think(vouch, game, bytes.fromhex(daily.seed), long=True)
        if vouched is None or vouched.level != daily.level:
            vouched = _find(game, day)
        unopened = Daily.objects.filter(pk=daily.pk, opens_at__gt=timezone.now() + FROZEN_BEFORE_OPENING)
        unopened.update(**stored_fields(vouched), **asdict(times_of(day)))


def days_in_stock() -> int:
    """For how many days after today every game has its deal."""
    stocked = set(Daily.objects.filter(day__gt=today()).values_list("game", "day"))
    days = 0
    while all((game, today() + timedelta(days=days + 1)) in stocked for game in offered_games()):
        days += 1
    return days


def _is_stale(daily: Daily) -> bool:
    """Whether Tip or the site's zone has changed since a day that has not begun was stocked."""
    if daily.day <= today() or daily.opens_at <= timezone.now() + FROZEN_BEFORE_OPENING:
        return False
    return daily.tip_version != solver_for(daily.game).tip_version or daily.opens_at != times_of(daily.day).opens_at


def _find(game: str, day: date) -> Vouched:
    return think(find_daily, game, day, offered_games(), secrets.token_bytes(32), long=True)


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
