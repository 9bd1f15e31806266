"""What lessons and puzzles ask about a family of games."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, replace

from games.engine.cards import Pile
from games.engine.catalog import GAMES
from games.engine.messages import Message
from games.engine.moves import TURN, Move, is_card_move, piles_of
from games.engine.position import HAND, Position


@dataclass(frozen=True, slots=True)
class Line:
    """Moves to show on the table. It stops short of a redeal."""

    moves: tuple[Move, ...]
    turned: Pile = ()  # the cards that its turns show

    def end(self, position: Position) -> Position:
        cards = iter(self.turned)
        for move in self.moves:
            if move == TURN:
                position = replace(position, piles={**position.piles, HAND: (next(cards),)}, stock=position.stock - 1)
            elif is_card_move(move):
                position = position.moved(*piles_of(move))
        return position


class Judge(ABC):
    """Each answer is bounded by a count of steps, so it is the same on every machine."""

    deals_at_a_time: int  # that a search for puzzles gets through in a few seconds
    has_idle_moves = False  # that can be taken back by another, so that few positions have only one right move

    @abstractmethod
    def chance(self, position: Position, move: Move) -> float | None:
        """To win after `move`: 1 or 0 where nothing is hidden, and None if the solver cannot tell."""

    @abstractmethod
    def line(self, position: Position, move: Move, *, is_right: bool) -> Line:
        """`move`, and the best play after it. Hidden cards come in an order that shows what the move is worth."""

    @abstractmethod
    def harm(self, position: Position, move: Move) -> Message:
        """What a wrong move spoils."""

    def merit(self, position: Position, line: Line) -> Message | None:
        """What the right move at the head of `line` is for, where Tip would have made another."""
        return None

    def share_won(self, position: Position, move: Move) -> float | None:
        """Of games played out after `move`. Only a family whose `chance` is a guess needs it."""
        return None

    def is_safe(self, position: Position, move: Move) -> bool:
        """Whether it plays up a card that nothing can need on the table."""
        return False

    def settled(self, position: Position) -> Position:
        """After the safe moves, which would answer any puzzle."""
        rules = GAMES[position.game]
        while move := next((move for move in rules.legal_moves(position) if self.is_safe(position, move)), None):
            position = position.moved(*piles_of(move))
        return position
