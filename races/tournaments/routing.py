"""A tournament's socket. The progress inside a round is on that race's own."""

from dataclasses import dataclass
from uuid import UUID

from django.core.handlers.asgi import ASGIRequest
from django.urls import path
from django.utils import timezone

from accounts.visitors import may_see_site, player_of_socket
from kabale.live import Admission, Feed, FeedSocket, Snapshot
from kabale.refusals import not_found, or_404
from leaderboards.leagues.services import member_ids
from leaderboards.topics import league_topic
from races.models import Tournament
from races.tournaments.replies import view_of
from races.tournaments.services import tournament_for, tournament_topic


@dataclass(frozen=True, slots=True)
class TournamentFeed(Feed):
    interval = 0.5

    tournament_id: UUID

    def snapshot(self) -> Snapshot:
        view = view_of(or_404(Tournament.objects.defer("deals").filter(pk=self.tournament_id).first()))
        league_id, starts_at = view.tournament.league_id, view.race and view.next_round_at
        return Snapshot(
            {"type": "tournament", **view.shared()},
            [tournament_topic(self.tournament_id), *([league_topic(league_id)] if league_id else [])],
            audience=member_ids(league_id) if league_id else None,
            expires_in=(starts_at - timezone.now()).total_seconds() if starts_at else None,
            personal={line.player_id: view.own_fields(line) for line in view.lines if line.player_id},
        )


def _admit(request: ASGIRequest, tournament_id: str) -> Admission:
    player = player_of_socket(request.scope)
    if not may_see_site(player):
        raise not_found()
    return Admission(TournamentFeed(tournament_for(player, tournament_id).pk), player.pk if player else None)


socket_routes = [path("ws/tournaments/<str:tournament_id>", FeedSocket(_admit))]  # type: ignore[arg-type]
