"""Sets of cards as integers.

A suit takes 14 bits, ace lowest, so a card's parent is the next bit. The spare bit above a king stands for the
king's own parent: an empty fan.
"""

from collections.abc import Iterator

from games.engine.cards import KING, PACK, SUITS, Card

STRIDE = KING + 1
SUIT = (1 << KING) - 1
SHIFTS = tuple(suit * STRIDE for suit in range(len(SUITS)))

ACES = sum(1 << shift for shift in SHIFTS)
KINGS = ACES << KING - 1
GAPS = KINGS << 1
ALL = ACES * SUIT

BIT: dict[Card, int] = {card: 1 << SHIFTS[card.suit] + card.rank - 1 for card in PACK}
CARD: dict[int, Card] = {bit: card for card, bit in BIT.items()}


def each(cards: int) -> Iterator[int]:
    """The single cards of a set, lowest first."""
    while cards:
        card = cards & -cards
        yield card
        cards ^= card


def runs(cards: int) -> int:
    """Of `cards`, those that run unbroken from an ace. Adding one to a suit carries through just these."""
    return cards & ~(cards + ACES)


def heights_of(up: int) -> list[int]:
    return [(up >> shift & SUIT).bit_length() for shift in SHIFTS]
