"""What a guided game and a lesson consist of."""

from collections.abc import Iterator
from dataclasses import dataclass

from games.engine.cards import Pile
from games.engine.catalog import GAMES
from games.engine.deal import Deal
from games.engine.messages import Message, _
from games.engine.moves import REDEAL, TURN, Move, piles_of
from games.engine.position import HAND, Position, is_foundation


@dataclass(frozen=True, slots=True)
class Step:
    move: Move  # the one that a single tap makes
    why: Message | None = None

    def how(self, position: Position) -> Message:
        if self.move == TURN:
            return _("Tap the stock.")
        if self.move == REDEAL:
            return _("Tap the redeal pile.")
        source, target = piles_of(self.move)
        if source != HAND:
            return _("Tap %(card)s.", card=position.top(source))
        if is_foundation(target):
            return _("Tap the +%(step)d foundation.", step=int(target[1:]))
        return _("Tap an empty waste pile.")


@dataclass(frozen=True, slots=True)
class GuidedGame:
    position: Position
    steps: tuple[Step, ...]
    hidden: Pile = ()  # the stock, or the cards as the redeal lays them out

    def played(self) -> Iterator[tuple[Step, Position, Position]]:
        """Each step, with the table before and after it."""
        before = self.position
        deal = Deal(before.game, stock=self.hidden, redeals=(self.hidden,) * before.redeals)
        for step in self.steps:
            after = GAMES[before.game].play(before, step.move, deal)
            yield step, before, after
            before = after


@dataclass(frozen=True, slots=True)
class Lesson:
    title: Message
    position: Position
    question: Message
    right: tuple[Move, ...]
    moral: Message  # said after the right move
