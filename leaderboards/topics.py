"""What is announced to live boards."""

from uuid import UUID

SEASONS = "seasons"
NAMES = "names"  # a name has changed or gone, on whichever boards it stands


def board_topic(daily_id: int) -> str:
    return f"board.{daily_id}"


def player_topic(player_id: int) -> str:
    """A league's board listens to its members, so the rest of the site's play costs it nothing."""
    return f"player.{player_id}"


def league_topic(league_id: UUID | str) -> str:
    return f"league.{league_id}"


def daily_topic(daily_id: int) -> str:
    """What concerns every board of a daily, the leagues' too: its close, or its voiding."""
    return f"daily.{daily_id}"
