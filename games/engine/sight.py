"""What Tip may know."""

from dataclasses import dataclass

from games.engine.cards import Pile
from games.engine.catalog import GAMES
from games.engine.moves import Move
from games.engine.position import Position


@dataclass(frozen=True, slots=True)
class Sight:
    """The table, and how it came about where that is known. It holds no card that the player has not seen."""

    position: Position
    moves: tuple[Move, ...] = ()  # the moves that still stand
    turned: Pile = ()  # the cards that those moves turned from the stock, in order

    def history(self) -> list[Position]:
        """The table before each move, and now. It reaches back to the last redeal, or as far as the moves fit."""
        rules, positions = GAMES[self.position.game], [self.position]
        for move in reversed(self.moves):
            if not (earlier := rules.before(positions[-1], move)):
                break
            positions.append(earlier)
        return positions[::-1]
