"""Reading a season's table, which `awarding` has made ready."""

from functools import cached_property
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone

from accounts.models import Player
from games.engine.catalog import GAMES
from games.services.dailies import FURTHEST_ZONE, day_in_play, times_for
from kabale.days import today
from kabale.refusals import not_found
from leaderboards.models import SeasonStep, SeasonTotal
from leaderboards.scoring import EVERY_GAME, FEATURED, Period, read_period, shared_ranks
from leaderboards.services import league_points
from leaderboards.services.boards import PEOPLE, Audience

_COLUMNS = ("points", "days", "player_id", "player__username", "player__profile_is_public", "player__on_public_boards")


class SeasonRow(NamedTuple):
    rank: int
    points: int
    days: int
    player_id: int
    name: str | None
    has_profile: bool
    on_public_boards: bool


class Season:
    def __init__(self, game: str, period: Period, audience: Audience = PEOPLE) -> None:
        self.game, self.period, self.audience = game, period, audience
        table = {"period": period.name, "game": game, "pool": audience.pool}
        self._totals = SeasonTotal.objects.filter(**table).order_by("-points", "player_id")
        self._steps = SeasonStep.objects.filter(**table).order_by("-ahead")

    @cached_property
    def closed(self) -> bool:
        return self.period.last < today() + FURTHEST_ZONE and timezone.now() >= times_for(self.period.last).closes_at

    @cached_property
    def total(self) -> int:
        if self.audience.league_id:
            return len(self._league)
        last = self._steps.first()
        return last.ahead + last.players if last else 0

    def page(self, offset: int, limit: int) -> list[SeasonRow]:
        if self.audience.league_id:
            return self._league[offset : offset + limit]
        if not offset:
            return _ranked(self._totals[:limit])
        step = self._steps.filter(ahead__lte=offset).first() if offset < self.total else None
        if step is None:
            return []
        start = offset - step.ahead
        return _ranked(self._totals.filter(points__lte=step.points)[start : start + limit], offset + 1, step.ahead + 1)

    def row_of(self, player: Player | None) -> SeasonRow | None:
        if player is None or player.is_guest:
            return None
        if self.audience.league_id:
            return next((row for row in self._league if row.player_id == player.pk), None)
        own = self._totals.filter(player=player).values_list(*_COLUMNS).first()
        step = own and self._steps.filter(points=own[0]).first()
        return SeasonRow(step.ahead + 1, *own) if own and step else None

    @cached_property
    def _league(self) -> list[SeasonRow]:
        assert self.audience.league_id
        in_league = Player.objects.filter(memberships__league=self.audience.league_id)
        members = {
            row[0]: row for row in in_league.values_list("pk", "username", "profile_is_public", "on_public_boards")
        }
        totals = league_points.totals(self.audience.league_id, self.period, self.game)
        rows = [(total.points, total.days, *members[total.player_id]) for total in totals if total.player_id in members]
        return [SeasonRow(rank, *row) for rank, row in zip(shared_ranks(row[0] for row in rows), rows, strict=True)]


def begun_season(game: str, period_name: str, audience: Audience = PEOPLE) -> Season:
    """Any other is 404."""
    period = read_period(period_name)
    if period is None or period.first > day_in_play() or game not in (EVERY_GAME, FEATURED, *GAMES):
        raise not_found()
    return Season(game, period, audience)


def _ranked(totals: QuerySet[SeasonTotal], first_place: int = 1, first_rank: int = 1) -> list[SeasonRow]:
    rows = list(totals.values_list(*_COLUMNS))
    ranks = shared_ranks((row[0] for row in rows), first_place, first_rank)
    return [SeasonRow(rank, *row) for rank, row in zip(ranks, rows, strict=True)]
