"""A position as the searches see it: ranks without suits, and piles by number."""

from __future__ import annotations

from typing import NamedTuple, TypeVar

from games.engine.moves import Move, card_move
from games.engine.position import Position, pile_names
from games.solvers.calculation.slots import END_SLOTS, FIRST_SLOTS, MASK_OF, NO_RANK, PILES, RANK_OF, Four, open_mask

Wastes = tuple[tuple[int, ...], ...]  # bottom card first
T = TypeVar("T")

HAND = "h"
FOUNDATION_NAMES = pile_names("f", len(PILES))
WASTE_NAMES = pile_names("w", len(PILES))
HAND_UP = tuple(card_move(HAND, name) for name in FOUNDATION_NAMES)
HAND_DOWN = tuple(card_move(HAND, name) for name in WASTE_NAMES)
WASTE_UP = tuple(tuple(card_move(waste, name) for name in FOUNDATION_NAMES) for waste in WASTE_NAMES)

# Each card move as (the waste it leaves, the foundation it joins, the waste it joins).
ROUTES: dict[Move, tuple[int | None, int | None, int | None]] = {
    **{HAND_UP[foundation]: (None, foundation, None) for foundation in PILES},
    **{HAND_DOWN[waste]: (None, None, waste) for waste in PILES},
    **{WASTE_UP[waste][foundation]: (waste, foundation, None) for waste in PILES for foundation in PILES},
}


def replaced(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    return (*items[:index], item, *items[index + 1 :])


class Table(NamedTuple):
    nexts: Four = FIRST_SLOTS  # the slot that each foundation fills next
    wastes: Wastes = ((),) * len(PILES)
    hand: int = NO_RANK

    @classmethod
    def of(cls, position: Position) -> Table:
        piles, hand = position.piles, position.top(HAND)
        return cls(
            tuple(first + len(piles[name]) - 1 for first, name in zip(FIRST_SLOTS, FOUNDATION_NAMES, strict=True)),
            tuple(tuple(card.rank for card in piles[name]) for name in WASTE_NAMES),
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

    def turned(self, rank: int) -> Table:
        return Table(self.nexts, self.wastes, rank)

    def after(self, move: Move) -> Table:
        """After a legal card move."""
        nexts, wastes, hand = self
        source, foundation, target = ROUTES[move]
        if foundation is not None:
            nexts = replaced(nexts, foundation, nexts[foundation] + 1)
        if target is not None:
            wastes = replaced(wastes, target, (*wastes[target], hand))
        if source is None:
            return Table(nexts, wastes)
        return Table(nexts, replaced(wastes, source, wastes[source][:-1]), hand)
