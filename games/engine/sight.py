"""What Tip may know."""

from dataclasses import dataclass

from games.engine.cards import Pile
from games.engine.moves import Move
from games.engine.position import Position


@dataclass(frozen=True, slots=True)
class Sight:
    """The table, and how it came about where that is known. It holds no card that the player has not seen."""

    position: Position
    moves: tuple[Move, ...] = ()  # the moves that still stand
    turned: Pile = ()  # the cards that those moves turned from the stock, in order
