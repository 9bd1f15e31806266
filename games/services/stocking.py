"""Keeping a stock of dailies: two weeks ahead, and on a new site a month of past deals of the day."""

from dataclasses import asdict
from datetime import date, timedelta
from typing import Any

from django.conf import settings
from django.db import transaction
from django.db.models import Min, QuerySet
from django.utils import timezone

from games.models import Daily, Edition, Mode
from games.services.dailies import ONE_DAY, day_in_play, found_fields, make_daily, offered_games
from games.solvers.catalog import solver_for
from games.solvers.week import featured_game
from kabale.days import times_of

DAYS_IN_STOCK = 14
# A day this near is left alone, so that no clock's error lets a deal change under a player.
FROZEN_BEFORE_OPENING = timedelta(minutes=5)


def days_to_stock() -> list[tuple[str, date]]:
    """The dailies that are missing or out of date, the nearest first, and last those of the past."""
    current, games = day_in_play(), offered_games()
    days = [current + timedelta(days=ahead) for ahead in range(DAYS_IN_STOCK + 1)]
    stocked = {(daily.game, daily.day): daily for daily in Daily.objects.filter(day__in=days)}
    wanted = [(game, day) for day in days for game in games]
    first = Daily.objects.aggregate(first=Min("day"))["first"] or current
    past = [current - back * ONE_DAY for back in range(1, settings.KABALE_PAST_DEALS + 1)]
    return [
        *(key for key in wanted if key not in stocked or _is_stale(stocked[key])),
        *((featured_game(day, games), day) for day in past if day < first),
    ]


def stock_daily(game: str, day: date) -> None:
    """Makes a daily, or renews one that has not begun. It is safe to repeat, and to run twice at once."""
    daily = Daily.objects.filter(game=game, day=day).first()
    if daily is None and day < day_in_play():
        # Nobody has played it for a rank, so there is nothing to settle.
        fields = found_fields(game, day) | asdict(times_of(day)) | {"settled_at": timezone.now()}
        Daily.objects.get_or_create(game=game, day=day, defaults=fields)
    elif daily is None:
        make_daily(game, day)
    elif daily.settled_at and _is_stale(daily):
        _deal_again(daily, found_fields(game, day))
    elif _is_stale(daily):
        fields = found_fields(game, day, bytes.fromhex(daily.seed))
        _unplayed(daily).update(**fields)


def days_in_stock() -> int:
    """For how many days after today every game has its deal."""
    current = day_in_play()
    stocked = set(Daily.objects.filter(day__gt=current).values_list("game", "day"))
    days = 0
    while all((game, current + timedelta(days=days + 1)) in stocked for game in offered_games()):
        days += 1
    return days


def _is_stale(daily: Daily) -> bool:
    """Whether a day that has not begun was stocked for other rules or another Tip, or published by a wrong clock."""
    wanted = Edition.HOUSE, solver_for(daily.game).tip_version, daily.game == featured_game(daily.day, offered_games())
    outdated = daily.settled_at is not None or (daily.edition, daily.tip_version, daily.featured) != wanted
    return outdated and _unplayed(daily).exists()


def _unplayed(daily: Daily) -> QuerySet[Daily]:
    """The daily, if its deal may still change. A ranked attempt at it shows that a clock is or was wrong."""
    unopened = Daily.objects.filter(day__gt=day_in_play(), opens_at__gt=timezone.now() + FROZEN_BEFORE_OPENING)
    return unopened.filter(pk=daily.pk).exclude(attempts__ranked=True)


@transaction.atomic
def _deal_again(daily: Daily, fields: dict[str, Any]) -> None:
    """Games begun from the archive meanwhile keep the cards that they were dealt."""
    if _unplayed(daily).filter(seed=daily.seed).update(**fields, settled_at=None):
        daily.attempts.update(daily=None, cards=daily.cards, mode=Mode.CUSTOM)
