"""Among whom a board or a season is shown."""

from dataclasses import dataclass
from uuid import UUID

from django.http import QueryDict

from accounts.models import Player
from leaderboards.leagues.services import league_for
from leaderboards.models import Pool


@dataclass(frozen=True, slots=True)
class Field:
    pool: Pool = Pool.PEOPLE
    league_id: UUID | None = None


PEOPLE = Field()
BOTS = Field(Pool.BOTS)


def league_field(league_id: UUID) -> Field:
    return Field(Pool.ACCOUNTS, league_id)


def field_for(player: Player | None, league: str | None, bots: bool) -> Field:
    """A league that the player is not in is 404."""
    if league is not None:
        return league_field(league_for(player, league).pk)
    return BOTS if bots else PEOPLE


def field_asked(player: Player | None, query: QueryDict) -> Field:
    """The same, from the query of a page or a socket."""
    return field_for(player, query.get("league"), query.get("bots", "").lower() in ("1", "true"))


def query_of(field: Field) -> dict[str, str]:
    if field.league_id:
        return {"league": str(field.league_id)}
    return {"bots": "true"} if field == BOTS else {}
