"""The cards on the table, in the form that the searches use.

A card has one parent, so it is built at most once and after that only goes up. All that can happen to a layout is
therefore told by two sets: the cards that have been uncovered (`free`) and those that have left their place (`gone`).

A set of cards is an integer. A suit takes 14 bits, ace lowest, so a card's parent is the next bit. The spare bit above
a king stands for the king's own parent: an empty fan.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence

from games.engine.cards import KING, PACK, SUITS, Card, Pile
from games.engine.position import Position, is_foundation
from games.engine.rules.fans import VARIANTS

STRIDE = KING + 1
SUIT = (1 << KING) - 1
SHIFTS = tuple(suit * STRIDE for suit in range(len(SUITS)))

ACES = sum(1 << shift for shift in SHIFTS)
KINGS = ACES << KING - 1
GAPS = KINGS << 1
ALL = ACES * SUIT

BIT: dict[Card, int] = {card: 1 << SHIFTS[card.suit] + card.rank - 1 for card in PACK}
CARD: dict[int, Card] = {bit: card for card, bit in BIT.items()}

_KINGS_FILL_GAPS = {rules.slug for rules in VARIANTS if rules.kings_fill_gaps}
_PLACES = len(SHIFTS) * STRIDE
_BY_LENGTH = (0, *(1 << place for place in range(_PLACES)))
# For each card: its bit, its index into `Layout.under`, and the lower cards of its suit.
_FACTS = {card: (BIT[card], BIT[card].bit_length(), BIT[card] - (1 << SHIFTS[card.suit])) for card in PACK}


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


class Layout:
    __slots__ = ("bottoms", "empty", "fans", "free", "locked", "movable", "under", "up")

    def __init__(self, game: str, fans: Sequence[Pile]) -> None:
        """Every card that is not in `fans` is on its foundation."""
        under = [0] * (_PLACES + 1)
        dealt = tops = bottoms = locked = over_parent = empty = 0
        for fan in fans:
            if not fan:
                empty += 1
                continue
            beneath, last = 0, GAPS
            for card in fan:
                bit, index, lower = _FACTS[card]
                if beneath & lower:
                    locked |= bit
                if beneath & bit << 1:
                    over_parent |= bit
                under[index] = last
                beneath |= bit
                last = bit
            dealt |= beneath
            tops |= last
            bottoms |= BIT[fan[0]]
        kings = dealt & KINGS & ~bottoms if game in _KINGS_FILL_GAPS else 0
        self.fans, self.bottoms, self.empty = fans, bottoms, empty
        self.under = under  # what each card uncovers by leaving, indexed by its bit's length
        self.up = ALL & ~dealt
        self.free = self.up | tops
        self.locked = locked  # over a lower card of their own suit, so no win is without building them
        # The cards that can be built to some purpose. The last of a fan has none but to make room for a king.
        self.movable = dealt & ~KINGS & ~over_parent & (ALL if kings else ~bottoms) | kings

    @classmethod
    def of(cls, position: Position) -> Layout:
        fans = [cards for name, cards in position.piles.items() if not is_foundation(name)]
        return cls(position.game, fans)

    def uncovered(self, leaving: int) -> int:
        """What lies right under these cards."""
        under, found = self.under, 0
        while leaving:
            index = leaving.bit_length()
            found |= under[index]
            leaving ^= _BY_LENGTH[index]
        return found

    def gaps(self, gone: int, up: int) -> int:
        """How many fans are empty."""
        return self.empty + (gone & self.bottoms).bit_count() - (gone & ~up & KINGS).bit_count()
