"""Telling a race's sockets that it has changed."""

from uuid import UUID

from kabale.live import announce


def race_topic(race_id: UUID) -> str:
    return f"race:{race_id}"


def announce_race(race_id: UUID) -> None:
    announce(race_topic(race_id))
