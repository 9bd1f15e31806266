"""A race's socket. It only reads: everything that it says is in the database."""

from dataclasses import dataclass
from uuid import UUID

from django.core.handlers.asgi import ASGIRequest
from django.urls import path
from django.utils import timezone

from accounts.visitors import may_see_site, player_of_socket
from kabale.live import Admission, Feed, FeedSocket, Snapshot
from kabale.refusals import not_found
from leaderboards.leagues.services.membership import member_ids
from leaderboards.races.models import Phase, Race
from leaderboards.races.replies import view_of
from leaderboards.races.services.finding import race_for
from leaderboards.races.topics import race_topic
from leaderboards.topics import league_topic


@dataclass(frozen=True)
class RaceFeed(Feed):
    interval = 0.03

    race_id: UUID

    def snapshot(self) -> Snapshot:
        race = Race.objects.filter(pk=self.race_id).first()
        if race is None:
            raise not_found()
        view = view_of(race)
        next_phase_at = {Phase.COUNTDOWN: race.starts_at, Phase.RUNNING: race.closes_at}.get(view.phase)
        return Snapshot(
            {"type": "race", **view.shared},
            [race_topic(race.pk), *([league_topic(race.league_id)] if race.league_id else [])],
            audience=member_ids(race.league_id) if race.league_id else None,
            expires_in=(next_phase_at - timezone.now()).total_seconds() if next_phase_at else None,
            personal={racer.player_id: view.own_fields(racer) for racer in view.racers if racer.player_id},
        )


def _admit(request: ASGIRequest, race_id: str) -> Admission:
    player = player_of_socket(request.scope)
    if not may_see_site(player):
        raise not_found()
    return Admission(RaceFeed(race_for(player, race_id).pk), player.pk if player else None)


socket_routes = [path("ws/races/<str:race_id>", FeedSocket(_admit))]
