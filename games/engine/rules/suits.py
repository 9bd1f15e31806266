"""Foundations that are built up in suit, so that each card has one home."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from games.engine.cards import ACE, KING, PACK, SUITS, Card, Pile, card_of, next_rank
from games.engine.messages import Message, _
from games.engine.position import Position, pile_names
from games.engine.rules.base import Rules


def in_suit(first: Card, last_rank: int) -> Pile:
    """From `first` up to `last_rank`, with the ace after the king."""
    steps = range((last_rank - first.rank) % KING + 1)
    return tuple(card_of(next_rank(first.rank, step), first.suit) for step in steps)


ACE_TO_KING = tuple(in_suit(card_of(ACE, suit), KING) for suit in range(len(SUITS)))


@dataclass(eq=False)
class SuitRules(Rules):
    slug: str
    name: Message
    orders: Sequence[Pile] = field(default=ACE_TO_KING, kw_only=True)  # each foundation when it is complete
    start_up: int = field(default=0, kw_only=True)  # how many cards each foundation starts with

    def __post_init__(self) -> None:
        self.foundations = dict(zip(pile_names("f", len(self.orders)), self.orders, strict=True))
        self.homes = {card: name for name, order in self.foundations.items() for card in order}
        self.up_at_start = {name: order[: self.start_up] for name, order in self.foundations.items()}
        self.dealt = tuple(card for card in PACK if card not in self.up_at_start[self.homes[card]])

    def accepts(self, position: Position, foundation: str, card: Card) -> bool:
        return self._next_on(position, foundation) == card

    def why_not_home(self, position: Position, card: Card) -> Message:
        return _("%(first)s must go up before %(card)s", first=self._next_on(position, self.homes[card]), card=card)

    def _next_on(self, position: Position, foundation: str) -> Card | None:
        order, height = self.foundations[foundation], len(position.piles[foundation])
        return order[height] if height < len(order) else None
