"""Reading a day's board, and among whom it is shown. No query's cost grows with the number of results."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property, lru_cache
from typing import Any, NamedTuple
from uuid import UUID

from django.core.cache import cache
from django.db.models import BigIntegerField, DurationField, ExpressionWrapper, F, Func, IntegerField, QuerySet
from django.db.models.lookups import GreaterThan, LessThan
from django.http import QueryDict
from django.utils import timezone

from accounts.models import Player
from games.models import Attempt, Daily, Edition, Status
from kabale.prepared import Lookup, Prepared
from leaderboards.leagues.services import league_for
from leaderboards.models import Pool, Result
from leaderboards.scoring import ENOUGH_PLAYERS, Histogram, histogram, key_of, percentile, points_for, shared_ranks
from leaderboards.services.tallies import Counts, Place, TalliedCounts, counts_of


@dataclass(frozen=True, slots=True)
class Audience:
    pool: Pool = Pool.PEOPLE
    league_id: UUID | None = None


PEOPLE = Audience()
BOTS = Audience(Pool.BOTS)


def league_audience(league_id: UUID) -> Audience:
    return Audience(Pool.ACCOUNTS, league_id)


def audience_for(player: Player | None, league: str | None, bots: bool) -> Audience:
    """A league that the player is not in is 404."""
    if league is not None:
        return league_audience(league_for(player, league).pk)
    return BOTS if bots else PEOPLE


def audience_asked(player: Player | None, query: QueryDict) -> Audience:
    """The same, from the query of a page or a socket."""
    return audience_for(player, query.get("league"), query.get("bots", "").lower() in ("1", "true"))


def query_of(audience: Audience) -> dict[str, str]:
    if audience.league_id:
        return {"league": str(audience.league_id)}
    return {"bots": "true"} if audience == BOTS else {}


NEIGHBOURS = 2
# Somebody is playing now if they began within the hour and have moved in the last five minutes.
SITTING, PAUSE = timedelta(hours=1), timedelta(minutes=5)
CROWD, CROWD_SECONDS = 100, 4

_ORDER = ("key", "time_ms", "player_id")
_COLUMNS = (*_ORDER, "attempt_id", "player__username", "player__profile_is_public")
_OF_A_PLAYER = Lookup(Result, player=int, day=date)

Ordering = Callable[..., QuerySet[Result]]


class Row(NamedTuple):
    key: int
    time_ms: int
    player_id: int
    attempt_id: UUID
    name: str | None
    has_profile: bool


class RankedRow(NamedTuple):
    rank: int
    row: Row


@dataclass(frozen=True, slots=True)
class Standing:
    """A player's own row. One who is not listed, such as a guest, learns where it would stand."""

    me: RankedRow
    listed: bool
    hidden: bool
    set_aside: str | None
    points: int | None
    percentile: int | None
    above: list[RankedRow]
    below: list[RankedRow]


class Leaderboard:
    def __init__(self, daily: Daily, audience: Audience = PEOPLE) -> None:
        self.daily, self.audience = daily, audience

    @cached_property
    def _results(self) -> QuerySet[Result]:
        if not self.audience.league_id:
            return _public(self.daily.pk, *self.audience.pool.listings)
        members = _by_player(self.daily).filter(player__memberships__league=self.audience.league_id)
        return members.filter(listing__in=self.audience.pool.listings, hidden=False, set_aside="")

    @cached_property
    def counts(self) -> Counts:
        if self.audience.league_id:
            return counts_of(self._results.values_list("key", flat=True))
        [listing] = self.audience.pool.listings
        return TalliedCounts(self.daily.pk, listing)

    @property
    def histogram(self) -> Histogram | None:
        return histogram(self.counts.wins_by_moves, self.daily.par) if self.counts.total >= ENOUGH_PLAYERS else None

    def page(self, offset: int, limit: int) -> list[RankedRow]:
        if (start := self.counts.seek(offset) if offset else (0, 0)) is None:
            return []
        key, ahead = start
        if offset:
            rows = _rows(_best_first(self._results.filter(key__gte=key))[offset - ahead : offset - ahead + limit])
        else:
            rows = self._first(limit, _best_first)
        return list(map(RankedRow, shared_ranks((row.key for row in rows), offset + 1, ahead + 1), rows))

    def lists(self, own: Result) -> bool:
        is_fair = not own.set_aside or self.audience == BOTS
        return own.listing in self.audience.pool.listings and is_fair and not own.hidden

    def standing_of(self, player: Player | None) -> Standing | None:
        of_the_day = _OF_A_PLAYER.find_all(player.pk, self.daily.day) if player else []
        own = next((result for result in of_the_day if result.daily_id == self.daily.pk), None)
        if not player or not own:
            return None
        me = Row(own.key, own.time_ms, player.pk, own.pk, player.username, player.profile_is_public)
        place = me.key, me.time_ms, me.player_id
        above, below = self._first(NEIGHBOURS, _above, *place)[::-1], self._first(NEIGHBOURS, _below, *place)
        places = self.counts.places_of([row.key for row in (*above, me, *below)])
        listed, total = self.lists(own), self.counts.total
        behind = max(0, total - places[me.key].ahead - places[me.key].level)
        return Standing(
            me=RankedRow(places[me.key].rank, me),
            listed=listed,
            hidden=own.hidden,
            set_aside=own.set_aside or None,
            points=self._points(own, places[me.key]),
            percentile=percentile(behind, total - listed) if total >= ENOUGH_PLAYERS else None,
            above=[RankedRow(places[row.key].rank, row) for row in above],
            below=[RankedRow(places[row.key].rank, row) for row in below],
        )

    def _points(self, own: Result, place: Place) -> int | None:
        """As they stand, or as they would if it were listed."""
        listed = self.lists(own)
        gives_none = own.hidden or (own.set_aside and not listed)
        if gives_none or self.daily.edition < Edition.HOUSE:
            return None
        house = [key_of(game.score) for game in self.daily.house_games]
        ahead = place.ahead + sum(key < own.key for key in house)
        level = place.level + house.count(own.key) + (not listed)
        return points_for(own.score.net, ahead, level, self.counts.total + len(house) + (not listed))

    def playing_now(self) -> int:
        """Everybody at this deal, guests too. A crowd is counted only now and then."""
        key = f"playing:{self.daily.commitment}"
        count: int | None = None if self.daily.closed else cache.get(key)
        if count is None:
            count = self._count_playing()
            if count >= CROWD:
                cache.set(key, count, CROWD_SECONDS)
        return count

    def _first(self, count: int, order: Ordering, *place: int) -> list[Row]:
        if self.audience.league_id:
            return _rows(order(self._results, *place)[:count])
        [listing] = self.audience.pool.listings
        return list(map(Row._make, _prepared(count, order, len(place)).rows(self.daily.pk, listing.value, *place)))

    def _count_playing(self) -> int:
        now = timezone.now()
        # On SQLite, Django multiplies a duration by a plain integer only.
        time_ms = ExpressionWrapper(F("time_ms"), IntegerField())
        played_for = ExpressionWrapper(time_ms * timedelta(milliseconds=1), DurationField())
        attempts = self._in_play().filter(started_at__gt=now - SITTING).alias(moved_at=F("started_at") + played_for)
        return attempts.filter(moved_at__gt=now - PAUSE).count()

    def members_playing(self) -> list[str]:
        """Those in the league who have begun and not finished."""
        attempts = self._in_play().filter(player__memberships__league=self.audience.league_id)
        return list(filter(None, attempts.order_by("started_at").values_list("player__username", flat=True)))

    def _in_play(self) -> QuerySet[Attempt]:
        attempts = Attempt.objects.filter(daily=self.daily, ranked=True, status=Status.PLAYING)
        return attempts.none() if self.daily.closed else attempts


def home_audience(player: Player | None) -> Audience:
    """The public board on which a player is listed, or would be."""
    return BOTS if player and player.is_bot else PEOPLE


def _by_player(daily: Daily) -> QuerySet[Result]:
    """A daily's results, to be narrowed to a few players and found by their own index.

    Until it has analysed the table again, PostgreSQL takes a new day for empty, and would scan its whole board.
    Adding 0 keeps it from the board's index.
    """
    return Result.objects.alias(unindexed=F("daily_id") + 0).filter(unindexed=daily.pk, day=daily.day)


def _public(daily_id: int, listing: int) -> QuerySet[Result]:
    return Result.objects.filter(daily=daily_id, listing=listing, hidden=False)


def _best_first(results: QuerySet[Result]) -> QuerySet[Result]:
    return results.order_by(*_ORDER)


def _above(results: QuerySet[Result], *place: int) -> QuerySet[Result]:
    return _best_first(results.filter(LessThan(_as_one(*_ORDER), _as_one(*place)))).reverse()


def _below(results: QuerySet[Result], *place: int) -> QuerySet[Result]:
    return _best_first(results.filter(GreaterThan(_as_one(*_ORDER), _as_one(*place))))


@lru_cache(maxsize=256)
def _prepared(count: int, order: Ordering, values: int) -> Prepared:
    def build(daily_id: int, listing: int, *place: int) -> QuerySet[Result, Any]:
        return order(_public(daily_id, listing), *place)[:count].values_list(*_COLUMNS)

    return Prepared(build, *[int] * (2 + values))


def _as_one(*parts: str | int) -> Func:
    """An SQL row value. Comparing two follows the index, even deep inside a tie."""
    return Func(*parts, function="", output_field=BigIntegerField())


def _rows(results: QuerySet[Result]) -> list[Row]:
    return list(map(Row._make, results.values_list(*_COLUMNS)))
