"""A league's results and champions, as its page, its spreadsheet and its chat list them."""

from collections.abc import Iterator
from datetime import date
from itertools import groupby
from operator import attrgetter, itemgetter
from typing import NamedTuple

from django.db.models import F, FilteredRelation, Q

from games.engine.score import Score
from games.models import Daily
from games.services.dailies import ONE_DAY, day_in_play, todays_dailies
from leaderboards.leagues.models import League
from leaderboards.leagues.services import played_by
from leaderboards.models import Pool
from leaderboards.scoring import Period, score_of, shared_ranks, week_of
from leaderboards.services.boards import Leaderboard, league_audience


class Line(NamedTuple):
    day: date
    game: str
    player: str
    rank: int
    score: Score
    points: int | None  # none until the day has closed, and on a voided day


class Title(NamedTuple):
    week: Period
    names: list[str | None]  # None is an account that has been deleted
    points: int


def results_of(league: League, period: Period) -> Iterator[Line]:
    """The members' results in the league's games, by day, game and rank."""
    yield from closed_results_of(league, period.first, period.last)
    members, current = league.memberships.count(), day_in_play()
    yesterdays = list(Daily.objects.filter(day=current - ONE_DAY).order_by("game"))
    for dailies in (yesterdays, todays_dailies()):
        for daily in played_by(league, dailies) if dailies and period.holds(dailies[0].day) else []:
            ranked = [] if daily.settled_at else Leaderboard(daily, league_audience(league.pk)).page(0, members)
            for rank, row in ranked:
                yield Line(daily.day, daily.game, row.name or "", rank, score_of(row.key), None)


def closed_results_of(league: League, first: date, last: date) -> Iterator[Line]:
    """Ranks are as at the close, so a member who has left leaves a gap."""
    members = set(league.memberships.values_list("player", flat=True))
    own = FilteredRelation(
        "player__results", condition=Q(player__results__daily=F("daily"), player__results__day=F("day"))
    )
    awards = league.awards.filter(counts=True, day__range=(first, last)).annotate(own=own)
    listed = awards.filter(own__listing__in=Pool.ACCOUNTS.listings, own__hidden=False, own__set_aside="")
    in_order = listed.order_by("day", "daily__game", "own__key", "own__time_ms", "player")
    rows = in_order.values_list("day", "daily__game", "own__key", "player", "player__username", "points")
    for (day, game), group in groupby(rows.iterator(), itemgetter(0, 1)):
        board = [row[2:] for row in group]
        for rank, (key, player_id, name, points) in zip(shared_ranks(row[0] for row in board), board, strict=True):
            if player_id in members:
                yield Line(day, game, name or "", rank, score_of(key), points)


def last_title(league: League, day: date) -> Title | None:
    """That of the week before `day`'s."""
    return next(iter(titles_of(league, since=week_of(day - 7 * ONE_DAY).first)), None)


def titles_of(league: League, since: date = date.min) -> list[Title]:
    """The latest week first."""
    champions = league.champions.filter(monday__gte=since).select_related("player").order_by("-monday", "player")
    weeks = [(monday, list(tied)) for monday, tied in groupby(champions, attrgetter("monday"))]
    return [Title(week_of(monday), [one.player.username for one in tied], tied[0].points) for monday, tied in weeks]
