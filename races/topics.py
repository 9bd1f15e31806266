"""Telling a race's sockets that it has changed."""

from uuid import UUID

from kabale.live import announce
from leaderboards.topics import league_topic
from races.models import Race


def race_topic(race_id: UUID) -> str:
    return f"race.{race_id}"


def attempt_topic(attempt_id: UUID) -> str:
    """A race's sockets listen to its attempts, so that a move need not look its race up."""
    return f"attempt.{attempt_id}"


def announce_race(race_id: UUID) -> None:
    announce(race_topic(race_id))


def announce_with_league(race: Race) -> None:
    """For what a league's page shows too: a race's size and phase, but not its every move."""
    announce_race(race.pk)
    if race.league_id:
        announce(league_topic(race.league_id))
