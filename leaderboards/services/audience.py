"""Among whom a board or a season is shown."""

from dataclasses import dataclass
from uuid import UUID

from django.http import QueryDict

from accounts.models import Player
from leaderboards.leagues.services import league_for
from leaderboards.models import Pool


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
