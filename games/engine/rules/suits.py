"""Four foundations, one for each suit, built from ace to king."""

from games.engine.cards import SUIT_SYMBOLS, SUITS, Card, card_of
from games.engine.messages import Message, _
from games.engine.position import Position, pile_names

FOUNDATIONS = pile_names("f", len(SUITS))


def is_next_up(position: Position, foundation: str, card: Card) -> bool:
    return foundation == FOUNDATIONS[card.suit] and len(position.piles[foundation]) == card.rank - 1


def why_not_up(position: Position, foundation: str, card: Card) -> Message:
    if foundation != FOUNDATIONS[card.suit]:
        return _("%(card)s belongs on the %(suit)s foundation", card=card, suit=SUIT_SYMBOLS[card.suit])
    first = card_of(len(position.piles[foundation]) + 1, card.suit)
    return _("%(first)s must go up before %(card)s", first=first, card=card)
