"""A league's own points, for placing among its members and the house players, and its weeks' champions."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import date, timedelta
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from django.db import connection
from django.db.models import F, Max, Q

from games.models import Daily, Edition
from leaderboards.leagues.models import League, Membership
from leaderboards.leagues.services import played_by
from leaderboards.models import Award, Champion, LeagueAward, Pool, Result
from leaderboards.scoring import EVERY_GAME, FEATURED, Period, key_of, points_for, score_of, week_of

BATCH = 500
WEEK = timedelta(days=7)

_BEST_DAYS = """
    SELECT who, SUM(best), COUNT(*)
    FROM (
        SELECT who, best, ROW_NUMBER() OVER (PARTITION BY who ORDER BY best DESC) AS nth FROM ({days}) AS days
    ) AS best_first
    WHERE nth <= %s GROUP BY who
"""


class Total(NamedTuple):
    player_id: int
    points: int
    days: int


def enrol(daily: Daily) -> None:
    """Notes, as a daily closes, in which leagues its players stand."""
    players = daily.attempts.filter(ranked=True).values("player")
    members = Membership.objects.filter(player__in=players)
    of_the_day = list(Daily.objects.filter(day=daily.day).only("game", "day", "featured"))
    leagues = League.objects.filter(pk__in=members.values("league"))
    counts = {league.pk: daily in played_by(league, of_the_day) for league in leagues}
    fields = {"daily": daily, "day": daily.day, "among_all": daily.edition < Edition.HOUSE}
    awards = [
        LeagueAward(league_id=league_id, player_id=player_id, counts=counts[league_id], **fields)
        for league_id, player_id in members.values_list("league", "player")
        if league_id in counts
    ]
    LeagueAward.objects.bulk_create(awards, BATCH, ignore_conflicts=True)


def award(daily: Daily) -> None:
    """It comes after the daily's `Award`s, which say whose results give points."""
    entered = LeagueAward.objects.filter(daily=daily)
    players = entered.values("player")
    awarded = Award.objects.filter(daily=daily, pool=Pool.ACCOUNTS, player__in=players)
    among_all = dict(awarded.values_list("player", "points"))
    keys = dict(Result.objects.filter(daily=daily, player__in=awarded.values("player")).values_list("player", "key"))
    house = [key_of(game.score) for game in daily.house_games]
    changed = []
    for _league_id, group in groupby(entered.order_by("league"), attrgetter("league_id")):
        rows = list(group)
        field = sorted([*house, *(keys[row.player_id] for row in rows if row.player_id in keys)])
        for row in rows:
            key = keys.get(row.player_id)
            points = None if key is None else among_all.get(row.player_id) if row.among_all else _points(key, field)
            if points != row.points:
                row.points = points
                changed.append(row)
    LeagueAward.objects.bulk_update(changed, ["points"], BATCH)


def _points(key: int, field: list[int]) -> int:
    ahead = bisect_left(field, key)
    return points_for(score_of(key).net, ahead, bisect_right(field, key) - ahead, len(field))


def totals(league_id: UUID, period: Period, game: str = EVERY_GAME) -> list[Total]:
    """The most points first, former members' too. "Every game" is those that the league played on each day."""
    chosen = {EVERY_GAME: Q(counts=True), FEATURED: Q(daily__featured=True)}.get(game, Q(daily__game=game))
    awards = LeagueAward.objects.filter(chosen, league=league_id, day__range=(period.first, period.last))
    days = awards.exclude(points=None).values("day", who=F("player")).annotate(best=Max("points"))
    sql, values = days.query.sql_with_params()
    with connection.cursor() as cursor:
        cursor.execute(_BEST_DAYS.format(days=sql), [*values, period.days_counted])
        return sorted(map(Total._make, cursor.fetchall()), key=lambda total: (-total.points, total.player_id))


def crown_after(days: Collection[date]) -> None:
    """Names the champions of these days' weeks, and of a week before that had no last day to close it."""
    weeks = {week_of(day) for day in days}
    before = {week_of(day - WEEK) for day in days}
    for week in weeks | {week for week in before if not Champion.objects.filter(monday=week.first).exists()}:
        is_open = Daily.objects.filter(day__range=(week.first, week.last), settled_at=None).exists()
        if not is_open and Daily.objects.filter(day__gte=week.last, settled_at__isnull=False).exists():
            _crown(week)
        else:
            Champion.objects.filter(monday=week.first).delete()


def _crown(week: Period) -> None:
    """Among the members, and one who has left with the title."""
    titles = Champion.objects.filter(monday=week.first)
    active = LeagueAward.objects.filter(day__range=(week.first, week.last)).values("league")
    members = Membership.objects.filter(league__in=active)
    rivals = _by_league([*members.values_list("league", "player"), *titles.values_list("league", "player")])
    titles.delete()
    for league_id, players in rivals.items():
        table = [total for total in totals(league_id, week) if total.player_id in players]
        Champion.objects.bulk_create(
            Champion(league_id=league_id, player_id=total.player_id, monday=week.first, points=total.points)
            for total in table
            if total.points == table[0].points
        )


def _by_league(pairs: Iterable[tuple[UUID, int]]) -> dict[UUID, set[int]]:
    players = defaultdict(set)
    for league_id, player_id in pairs:
        players[league_id].add(player_id)
    return players
