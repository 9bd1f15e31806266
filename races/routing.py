"""A race's socket. It only reads: everything that it says is in the database."""

from dataclasses import dataclass
from typing import Any
from uuid import UUID

from django.core.handlers.asgi import ASGIRequest
from django.urls import path
from django.utils import timezone

from accounts.visitors import may_see_site, player_of_socket
from kabale.live import Admission, Feed, FeedSocket, Snapshot
from kabale.refusals import not_found
from leaderboards.leagues.services import member_ids
from leaderboards.topics import league_topic
from races.models import Phase
from races.replies import RaceView, view_of
from races.services import attempt_topic, race_for, race_topic


@dataclass(frozen=True)
class RaceFeed(Feed):
    interval = 0.03

    race_id: UUID

    def snapshot(self) -> Snapshot:
        view = view_of(self.race_id)
        race = view.race
        next_phase_at = {Phase.COUNTDOWN: race.starts_at, Phase.RUNNING: race.closes_at}.get(view.phase)
        topics = [race_topic(race.pk), *(attempt_topic(seat.attempt_id) for seat in view.seats if seat.attempt_id)]
        topics += [race_topic(view.rematch.pk)] if view.rematch else []
        rows = self.rows_of(view)
        return Snapshot(
            {"type": "race", **view.shared, "players": rows[None]},
            [*topics, league_topic(race.league_id)] if race.league_id else topics,
            audience=member_ids(race.league_id) if race.league_id else None,
            expires_in=(next_phase_at - timezone.now()).total_seconds() if next_phase_at else None,
            personal={
                seat.player_id: view.own_fields(seat) | {"players": rows.get(seat.id, rows[None])}
                for seat in view.seats
                if seat.player_id
            },
        )

    def rows_of(self, view: RaceView) -> dict[int | None, list[dict[str, Any]]]:
        return {None: view.shared["players"]}


@dataclass(frozen=True)
class RoundFeed(RaceFeed):
    """A tournament's round, whose field is too large to show beside a table."""

    interval = 0.2

    def rows_of(self, view: RaceView) -> dict[int | None, list[dict[str, Any]]]:
        return view.narrowed()


def _admit(request: ASGIRequest, race_id: str) -> Admission:
    player = player_of_socket(request.scope)
    if not may_see_site(player):
        raise not_found()
    race = race_for(player, race_id)
    return Admission((RoundFeed if race.tournament_id else RaceFeed)(race.pk), player.pk if player else None)


socket_routes = [path("ws/races/<str:race_id>", FeedSocket(_admit))]  # type: ignore[arg-type]
