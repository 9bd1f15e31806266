"""Telling a race's sockets that it has changed."""

from uuid import UUID

from kabale.live import announce
from leaderboards.races.models import Race
from leaderboards.topics import league_topic


def race_topic(race_id: UUID) -> str:
    return f"race:{race_id}"


def announce_to_league(race: Race) -> None:
    """A league's page lists its races, but does not follow their every move."""
    if race.league_id:
        announce(league_topic(race.league_id))


def announce_race(race_id: UUID) -> None:
    announce(race_topic(race_id))
