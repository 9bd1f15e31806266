"""Boards and seasons for their sockets. One message serves all who watch, so its `me` is null."""

from dataclasses import dataclass
from datetime import date
from typing import Any, ClassVar

from django.utils import timezone

from games.services.dailies import opened_daily
from kabale.live import Feed, Snapshot
from leaderboards.leagues.services import member_ids
from leaderboards.replies import show_board, show_season
from leaderboards.scoring.periods import Period
from leaderboards.services.audience import Field
from leaderboards.services.boards import Board
from leaderboards.services.seasons import Season
from leaderboards.topics import NAMES, SEASONS, board_topic, daily_topic, league_topic, player_topic

RECOUNT_SECONDS = 5.0  # of those playing now, whose every start and pause is not worth a message


@dataclass(frozen=True, slots=True)
class BoardFeed(Feed):
    game: str
    day: date
    field: Field

    def snapshot(self) -> Snapshot:
        daily = opened_daily(self.game, self.day)
        message = {"type": "board", **show_board(Board(daily, self.field))}
        until_close = None if message["closed"] else (daily.closes_at - timezone.now()).total_seconds()
        if self.field.league_id:
            return _for_members(message, self.field, daily_topic(daily.pk), until_close)
        expires_in = None if until_close is None else min(until_close, RECOUNT_SECONDS)
        return Snapshot(message, {NAMES, daily_topic(daily.pk), board_topic(daily.pk)}, expires_in=expires_in)


@dataclass(frozen=True, slots=True)
class SeasonFeed(Feed):
    refresh: ClassVar[float] = 30

    game: str
    period: Period
    field: Field

    def snapshot(self) -> Snapshot:
        message = {"type": "season", **show_season(Season(self.game, self.period, self.field))}
        if self.field.league_id:
            return _for_members(message, self.field, SEASONS)
        return Snapshot(message, {NAMES, SEASONS})


def _for_members(message: dict[str, Any], field: Field, topic: str, expires_in: float | None = None) -> Snapshot:
    league_id = str(field.league_id)
    members = set(member_ids(league_id))
    return Snapshot(message, {topic, league_topic(league_id), *map(player_topic, members)}, members, expires_in)
