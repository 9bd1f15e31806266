"""The socket of a league's page. Scripts use those of the boards and seasons, with `?league=`."""

from dataclasses import dataclass
from uuid import UUID

from django.conf import settings
from django.core.handlers.asgi import ASGIRequest
from django.urls import path
from django.utils import translation

from accounts.visitors import player_of_socket
from games.services.dailies import todays_dailies
from kabale.live import Admission, Feed, FeedSocket, Snapshot
from kabale.refusals import not_found
from leaderboards.leagues.models import League
from leaderboards.leagues.overview import draw_overview, season_asked
from leaderboards.leagues.services.membership import league_for, member_ids
from leaderboards.topics import SEASONS, daily_topic, league_topic, player_topic


@dataclass(frozen=True, slots=True)
class LeagueFeed(Feed):
    interval = 0.5

    league_id: UUID
    language: str
    season_kind: str

    def snapshot(self) -> Snapshot:
        league = League.objects.filter(pk=self.league_id).first()
        if league is None:
            raise not_found()
        dailies = todays_dailies()
        with translation.override(self.language):
            message = {"type": "league", "html": draw_overview(league, dailies, self.season_kind)}
        members = set(member_ids(league.pk))
        topics = {SEASONS, league_topic(league.pk), *map(player_topic, members)}
        return Snapshot(message, topics | {daily_topic(daily.pk) for daily in dailies}, members)


def _admit(request: ASGIRequest, league_id: str) -> Admission:
    player = player_of_socket(request.scope)
    league, language = league_for(player, league_id), request.GET.get("language", "en")
    if player is None or language not in dict(settings.LANGUAGES):
        raise not_found()
    return Admission(LeagueFeed(league.pk, language, season_asked(request)), player.pk)


socket_routes = [path("ws/leagues/<str:league_id>", FeedSocket(_admit))]  # type: ignore[arg-type]
