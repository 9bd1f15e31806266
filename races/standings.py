"""The order of a race: wins by their arrival, then the rest by cards up."""

from collections.abc import Sequence

from games.models import Status
from races.services.seats import Seat


def ranks(seats: Sequence[Seat]) -> list[int]:
    """Each seat's rank. Equal results share one."""
    keys = [_key(seat) for seat in seats]
    return [1 + sum(other < key for other in keys) for key in keys]


def _key(seat: Seat) -> tuple[int, float]:
    if seat.status == Status.WON and seat.ended_at:
        return 0, seat.ended_at.timestamp()
    return 1, -(seat.cards_up or 0)
