"""A position as the searches see it: ranks without suits, and piles by number.

A *slot* is a place on a foundation, and asks only for a rank.
Slot `13 * foundation + place` is a bit in a mask. Place 0 holds the card that starts a foundation and is never open,
so a walk up a complete foundation stops by itself at the start of the next.
"""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from games.engine.cards import KING, Pile
from games.engine.moves import Move, card_move
from games.engine.position import HAND, Position
from games.engine.rules.calculation import FOUNDATIONS, ORDERS, WASTES

Four = tuple[int, ...]  # a number for each foundation, or for each waste

PILES = range(4)
RANKS = range(1, KING + 1)
NO_RANK = 0
FIRST_SLOTS: Four = tuple(KING * foundation + 1 for foundation in PILES)
END_SLOTS: Four = tuple(KING * (foundation + 1) for foundation in PILES)
SLOTS = tuple(slot for first, end in zip(FIRST_SLOTS, END_SLOTS, strict=True) for slot in range(first, end))

RANK_OF = tuple(
    ORDERS[FOUNDATIONS[slot // KING]][slot % KING] if slot in SLOTS else NO_RANK for slot in range(END_SLOTS[-1] + 1)
)
SLOTS_OF = tuple(tuple(slot for slot in SLOTS if RANK_OF[slot] == rank) for rank in range(KING + 1))
MASK_OF = tuple(sum(1 << slot for slot in slots) for slots in SLOTS_OF)

Wastes = tuple[tuple[int, ...], ...]  # bottom card first
T = TypeVar("T")

HAND_UP = tuple(card_move(HAND, name) for name in FOUNDATIONS)
HAND_DOWN = tuple(card_move(HAND, name) for name in WASTES)
WASTE_UP = tuple(tuple(card_move(waste, name) for name in FOUNDATIONS) for waste in WASTES)

# Each card move as (the waste it leaves, the foundation it joins, the waste it joins).
ROUTES: dict[Move, tuple[int | None, int | None, int | None]] = {
    **{HAND_UP[foundation]: (None, foundation, None) for foundation in PILES},
    **{HAND_DOWN[waste]: (None, None, waste) for waste in PILES},
    **{WASTE_UP[waste][foundation]: (waste, foundation, None) for waste in PILES for foundation in PILES},
}


def open_mask(nexts: Four) -> int:
    """The slots still to be filled, given the next one on each foundation."""
    return sum((1 << end) - (1 << slot) for slot, end in zip(nexts, END_SLOTS, strict=True))


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


def ranks_of(cards: Pile) -> tuple[int, ...]:
    return tuple([card.rank for card in cards])


class RankTable(NamedTuple):
    nexts: Four = FIRST_SLOTS  # the slot that each foundation fills next
    wastes: Wastes = ((),) * len(PILES)
    hand: int = NO_RANK

    @classmethod
    def of(cls, position: Position) -> RankTable:
        piles, hand = position.piles, position.top(HAND)
        return cls(
            tuple(first + len(piles[name]) - 1 for first, name in zip(FIRST_SLOTS, FOUNDATIONS, strict=True)),
            tuple(ranks_of(piles[name]) for name in WASTES),
            hand.rank if hand else NO_RANK,
        )

    @property
    def won(self) -> bool:
        return self.nexts == END_SLOTS

    def stock(self) -> list[int]:
        """How many cards of each rank are still to be turned."""
        unfilled = open_mask(self.nexts)
        counts = [(unfilled & mask).bit_count() for mask in MASK_OF]
        for waste in self.wastes:
            for rank in waste:
                counts[rank] -= 1
        if self.hand:
            counts[self.hand] -= 1
        return counts

    def waste_moves(self) -> list[Move]:
        return [
            WASTE_UP[waste][foundation]
            for waste, ranks in enumerate(self.wastes)
            if ranks
            for foundation, slot in enumerate(self.nexts)
            if RANK_OF[slot] == ranks[-1]
        ]

    def hand_moves(self) -> list[Move]:
        """Wastes that hold the same ranks are alike, so only the first of them is named."""
        if not self.hand:
            return []
        ups = [HAND_UP[pile] for pile in PILES if RANK_OF[self.nexts[pile]] == self.hand]
        return ups + [HAND_DOWN[pile] for pile in PILES if self.wastes.index(self.wastes[pile]) == pile]

    def card_moves(self) -> list[Move]:
        return self.waste_moves() + self.hand_moves()

    def turned(self, rank: int) -> RankTable:
        return RankTable(self.nexts, self.wastes, rank)

    def after(self, move: Move) -> RankTable:
        """After a legal card move."""
        nexts, wastes, hand = self
        source, foundation, target = ROUTES[move]
        if foundation is not None:
            nexts = replaced(nexts, foundation, nexts[foundation] + 1)
        if target is not None:
            wastes = replaced(wastes, target, (*wastes[target], hand))
        if source is None:
            return RankTable(nexts, wastes)
        return RankTable(nexts, replaced(wastes, source, wastes[source][:-1]), hand)
