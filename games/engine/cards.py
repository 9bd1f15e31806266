"""The pack, and how its cards are written."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence

RANKS = "A23456789TJQK"
SUITS = "CDHS"
SUIT_SYMBOLS = "♣♦♥♠"
RANK_LABELS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
ACE, KING = 1, 13


class Card(str):
    """A card is its own notation (`AH`, `TC`), so it goes into JSON as it is."""

    __slots__ = ("rank", "suit")
    rank: int  # 1 (ace) to 13 (king)
    suit: int  # an index into SUITS

    def __new__(cls, rank: int, suit: int) -> Card:
        card = super().__new__(cls, RANKS[rank - 1] + SUITS[suit])
        card.rank, card.suit = rank, suit
        return card

    def __reduce__(self) -> tuple[Callable[[int, int], Card], tuple[int, int]]:
        return card_of, (self.rank, self.suit)

    def label(self, rank_labels: Sequence[str] = RANK_LABELS) -> str:
        """As a player reads it: `10♣`."""
        return rank_labels[self.rank - 1] + SUIT_SYMBOLS[self.suit]


Pile = tuple[Card, ...]

PACK: Pile = tuple(Card(rank, suit) for suit in range(len(SUITS)) for rank in range(ACE, KING + 1))
BY_NOTATION: dict[str, Card] = {str(card): card for card in PACK}

# Emoji keyboards follow a suit with a variation selector.
_TO_NOTATION = str.maketrans("♣♧♦♢♥♡♠♤", "CCDDHHSS", "\ufe0e\ufe0f")
_OTHER_RANKS = {"10": "T", "E": "A", "KN": "J", "D": "Q"}  # the letters are the Danish indexes


def card_of(rank: int, suit: int) -> Card:
    return PACK[suit * KING + rank - 1]


def pile_of(notations: Iterable[str]) -> Pile:
    return tuple([BY_NOTATION[card] for card in notations])


def next_rank(rank: int, step: int = 1) -> int:
    """The rank `step` higher, counting round past the king."""
    return (rank + step - 1) % KING + 1


def find_card(text: str) -> Card | None:
    """The card that `text` names, as we write it or as people do: `th`, `10H`, `10 ♥`, `Kn♥`."""
    if text in BY_NOTATION:
        return BY_NOTATION[text]
    plain = "".join(text.split()).upper().translate(_TO_NOTATION)
    rank, suit = plain[:-1], plain[-1:]
    return BY_NOTATION.get(_OTHER_RANKS.get(rank, rank) + suit)
