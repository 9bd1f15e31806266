"""A league is 404 to anybody who is not in it."""

from typing import Any, Literal
from uuid import UUID

from django.http import HttpRequest
from ninja import Router, Schema, Status

from accounts.visitors import current_player
from kabale.api import REFUSALS
from leaderboards.leagues import services
from leaderboards.leagues.models import DEAL_OF_THE_DAY, League

router = Router(tags=["leagues"])


class Name(Schema):
    name: str


class Invite(Schema):
    invite: str


class Member(Schema):
    player: str


class Games(Schema):
    games: Literal["featured"] | list[str]


class ListedLeague(Schema):
    id: UUID
    name: str


class MyLeagues(Schema):
    leagues: list[ListedLeague]


class LeagueOut(ListedLeague, Games):
    invite: str
    invite_url: str
    owner: str
    members: list[str]


_LEAGUE: dict[Any, Any] = {200: LeagueOut, **REFUSALS}


@router.get("/leagues", response={200: MyLeagues, **REFUSALS})
def list_leagues(request: HttpRequest) -> dict[str, Any]:
    player = current_player(request)
    return {"leagues": list(services.leagues_of(player)) if player else []}


@router.post("/leagues", response={201: LeagueOut, **REFUSALS})
def found_league(request: HttpRequest, body: Name) -> Status[dict[str, Any]]:
    return Status(201, _shown(request, services.found(current_player(request), body.name)))


@router.post("/leagues/join", response=_LEAGUE)
def join_league(request: HttpRequest, body: Invite) -> dict[str, Any]:
    """`invite` is the code or its whole link."""
    return _shown(request, services.join(current_player(request), body.invite))


@router.get("/leagues/{league_id}", response=_LEAGUE)
def get_league(request: HttpRequest, league_id: str) -> dict[str, Any]:
    return _shown(request, services.league_for(current_player(request), league_id))


@router.post("/leagues/{league_id}/rename", response=_LEAGUE)
def rename_league(request: HttpRequest, league_id: str, body: Name) -> dict[str, Any]:
    return _shown(request, services.rename(current_player(request), league_id, body.name))


@router.post("/leagues/{league_id}/games", response=_LEAGUE)
def choose_league_games(request: HttpRequest, league_id: str, body: Games) -> dict[str, Any]:
    """Slugs, or "featured" for the deal of the day. Closed days keep their points."""
    return _shown(request, services.choose_games(current_player(request), league_id, body.games))


@router.post("/leagues/{league_id}/renew", response=_LEAGUE)
def renew_invitation(request: HttpRequest, league_id: str) -> dict[str, Any]:
    """The old link stops working."""
    return _shown(request, services.renew_invite(current_player(request), league_id))


@router.post("/leagues/{league_id}/remove", response=_LEAGUE)
def remove_member(request: HttpRequest, league_id: str, body: Member) -> dict[str, Any]:
    """The member can come back only by a new link."""
    return _shown(request, services.remove_member(current_player(request), league_id, body.player))


@router.post("/leagues/{league_id}/hand-over", response=_LEAGUE)
def hand_league_over(request: HttpRequest, league_id: str, body: Member) -> dict[str, Any]:
    return _shown(request, services.hand_over(current_player(request), league_id, body.player))


@router.post("/leagues/{league_id}/leave", response={204: None, **REFUSALS})
def leave_league(request: HttpRequest, league_id: str) -> Status[None]:
    """An owner's league passes to its oldest member, and goes with its last."""
    services.leave(current_player(request), league_id)
    return Status(204, None)


def _shown(request: HttpRequest, league: League) -> dict[str, Any]:
    names = {member.pk: member.username for member in services.members_of(league)}
    return {
        "id": league.pk,
        "name": league.name,
        "games": DEAL_OF_THE_DAY if league.plays_featured else services.games_of(league),
        "invite": league.invite,
        "invite_url": request.build_absolute_uri(league.invitation_path),
        "owner": names.get(league.owner_id) or league.owner.username,
        "members": list(names.values()),
    }
