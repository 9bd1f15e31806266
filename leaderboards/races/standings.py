"""The order of a race: wins by their arrival, then the rest by cards up."""

from collections.abc import Sequence

from games.models import Attempt, Status


def ranks(attempts: Sequence[Attempt]) -> list[int]:
    """Each attempt's rank. Equal results share one."""
    keys = [_key(attempt) for attempt in attempts]
    return [1 + sum(other < key for other in keys) for key in keys]


def _key(attempt: Attempt) -> tuple[int, float]:
    if attempt.status == Status.WON and attempt.ended_at:
        return 0, attempt.ended_at.timestamp()
    return 1, -attempt.cards_up
