"""Points for closed days, and the season tables made of them. The database does the work, a whole day at a time."""

from collections.abc import Collection, Sequence
from datetime import date

from django.db import connection
from django.db.models import Exists, OuterRef, Q
from django.dispatch import Signal
from django.utils import timezone

from games.models import Daily, Edition
from kabale.live import announce
from kabale.prepared import Prepared
from leaderboards.models import Award, Decision, Pool, Result, SeasonStep, StaleDay, Verdict
from leaderboards.scoring import (
    ALL_CARDS,
    ALL_TIME,
    EVERY_GAME,
    FEATURED,
    NET_UNIT,
    POINTS_A_CARD,
    POINTS_FOR_PLACING,
    Period,
    key_of,
    month_of,
    week_of,
)
from leaderboards.services import league_points
from leaderboards.services.locks import one_at_a_time
from leaderboards.topics import SEASONS

# The points for each card of the score, and the most for placing.
WEIGHTS = {Edition.PLACINGS: (0, 1000), Edition.HOUSE: (POINTS_A_CARD, POINTS_FOR_PLACING)}
CHORE = "season tables"
_VOIDING = Prepared(lambda pk: Decision.objects.standing(Verdict.VOID).filter(daily=pk).values_list("pk"), int)
_ITS_RESULT = Result.objects.filter(player=OuterRef("player"), day=OuterRef("day"), daily=OuterRef("daily"))

# Inside the transaction that left work for `catch_up`.
days_went_stale = Signal()

# `points_for`, with top and bottom doubled to stay in whole numbers. House players take a place but no points.
_AWARD = """
    INSERT INTO leaderboards_award (daily_id, day, game, pool, player_id, points)
    SELECT %s, %s, %s, %s, player_id,
        %s * ({all_cards} - "key" / {net_unit})
        + (%s * (2 * field + 3 - 2 * ranked - tied) + 2 * field + 1) / (2 * field + 2)
    FROM (
        SELECT player_id, "key", COUNT(*) OVER () AS field, RANK() OVER (ORDER BY "key") AS ranked,
            COUNT(*) OVER (PARTITION BY "key") AS tied
        FROM (
            SELECT player_id, "key" FROM leaderboards_result
            WHERE daily_id = %s AND listing IN ({listings}) AND NOT hidden {fair}
            {house}
        ) AS players
    ) AS placed WHERE player_id IS NOT NULL
"""
_TOTAL_OF_DAYS = """
    INSERT INTO leaderboards_seasontotal (period, game, pool, player_id, points, days)
    WITH awards AS (
        SELECT daily_id, day, game, pool, player_id, points FROM leaderboards_award
        WHERE day BETWEEN %s AND %s AND {whose}
    )
    SELECT %s, game, pool, player_id, SUM(points), COUNT(*)
    FROM (
        SELECT *, ROW_NUMBER() OVER (PARTITION BY player_id, pool, game ORDER BY points DESC) AS nth_best
        FROM (
            SELECT game, pool, player_id, points FROM awards
            UNION ALL
            SELECT %s, pool, player_id, MAX(points) FROM awards GROUP BY player_id, pool, day
            UNION ALL
            SELECT %s, pool, player_id, MAX(points) FROM awards
            WHERE daily_id IN (SELECT id FROM games_daily WHERE featured) GROUP BY player_id, pool, day
        ) AS days
    ) AS best_first
    WHERE nth_best <= %s GROUP BY player_id, pool, game
"""
_TOTAL_OF_MONTHS = """
    INSERT INTO leaderboards_seasontotal (period, game, pool, player_id, points, days)
    SELECT %s, game, pool, player_id, SUM(points), SUM(days) FROM leaderboards_seasontotal
    WHERE period LIKE '____-__' AND {whose} GROUP BY player_id, pool, game
"""
_STEPS = """
    INSERT INTO leaderboards_seasonstep (period, game, pool, points, players, ahead)
    SELECT period, game, pool, points, COUNT(*),
        SUM(COUNT(*)) OVER (PARTITION BY game, pool ORDER BY points DESC) - COUNT(*)
    FROM leaderboards_seasontotal WHERE period = %s GROUP BY period, game, pool, points
"""


def mark_stale(daily_ids: Collection[int]) -> None:
    """Notes that these boards have changed. It matters only to those that have closed."""
    closed = Daily.objects.filter(Q(closes_at__lte=timezone.now()) | Q(settled_at__isnull=False), pk__in=daily_ids)
    mark_days_stale(set(closed.values_list("day", flat=True)))


def mark_days_stale(days: Collection[date]) -> None:
    if StaleDay.objects.bulk_create(StaleDay(day=day) for day in days):
        days_went_stale.send(StaleDay)


def catch_up() -> None:
    """It is safe to repeat, to run twice at once, and to be cut off."""
    if not StaleDay.objects.exists():
        return
    with one_at_a_time(CHORE):
        notes = dict(StaleDay.objects.values_list("pk", "day")[:500])
        if not notes:
            return
        StaleDay.objects.filter(pk__in=notes).delete()
        dailies = list(Daily.objects.filter(day__in=set(notes.values())).defer("cards", "solution"))
        awarded = Award.objects.filter(daily__in=dailies)
        # A player who had points and has lost the result itself is not among those who played.
        struck_off = awarded.exclude(Exists(_ITS_RESULT)).exists()
        for daily in dailies:
            award(daily)
        for period in periods_of(notes.values()):
            total(period, None if struck_off else [daily.pk for daily in dailies if period.holds(daily.day)])
        league_points.crown_after(set(notes.values()))
        announce(SEASONS)
    catch_up()


def periods_of(days: Collection[date]) -> list[Period]:
    """All time comes last, since it is summed from the months."""
    return [*sorted({*map(week_of, days), *map(month_of, days)}, key=lambda period: period.name), ALL_TIME]


def award(daily: Daily) -> None:
    Award.objects.filter(daily=daily).delete()
    if daily.settled_at and not is_void(daily):
        house = " ".join(f"UNION ALL SELECT NULL, {key_of(game.score):d}" for game in daily.house_games)
        for pool in Pool:
            fair = "" if pool == Pool.BOTS else "AND set_aside = ''"
            sql = _AWARD.format(
                all_cards=ALL_CARDS, net_unit=NET_UNIT, listings=_numbers(pool.listings), fair=fair, house=house
            )
            _execute(sql, daily.pk, daily.day, daily.game, pool.value, *WEIGHTS[Edition(daily.edition)], daily.pk)
    league_points.award(daily)


def total(period: Period, daily_ids: Sequence[int] | None = None) -> None:
    """Works out a period's rows again: everybody's, or only of those who played these dailies."""
    whose = "1 = 1"
    if daily_ids is not None:
        whose = f"player_id IN (SELECT player_id FROM leaderboards_result WHERE daily_id IN ({_numbers(daily_ids)}))"
    _execute(f"DELETE FROM leaderboards_seasontotal WHERE period = %s AND {whose}", period.name)
    if period == ALL_TIME:
        _execute(_TOTAL_OF_MONTHS.format(whose=whose), period.name)
    else:
        sql = _TOTAL_OF_DAYS.format(whose=whose)
        _execute(sql, period.first, period.last, period.name, EVERY_GAME, FEATURED, period.days_counted)
    SeasonStep.objects.filter(period=period.name).delete()
    _execute(_STEPS, period.name)


def is_void(daily: Daily) -> bool:
    return bool(_VOIDING.rows(daily.pk))


def _numbers(numbers: Sequence[int]) -> str:
    return ", ".join(str(int(number)) for number in numbers) or "NULL"


def _execute(sql: str, *values: int | str | date) -> None:
    with connection.cursor() as cursor:
        cursor.execute(sql, values)
