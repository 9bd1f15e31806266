"""Plans: which slot each card on the wastes is meant for."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from games.engine.cards import KING
from games.engine.moves import Move
from games.solvers.calculation.table import (
    FIRST_SLOTS,
    PILES,
    RANK_OF,
    ROUTES,
    SLOTS,
    SLOTS_OF,
    WASTE_UP,
    Four,
    RankTable,
    Wastes,
    open_mask,
    replaced,
)

# A card cannot lie on one that goes up before it on the same foundation. That rules out most plans without a sweep.
_EARLIER = {slot: frozenset(range(slot - slot % KING, slot)) for slot in SLOTS}
_LATER = {slot: frozenset(range(slot + 1, slot - slot % KING + KING)) for slot in SLOTS}


class Plan(NamedTuple):
    """Each waste card is labelled with an open slot of its rank, and no slot is used twice."""

    unseen: int = open_mask(FIRST_SLOTS)  # the open slots that label no card: the stock's, and the hand's
    nexts: Four = FIRST_SLOTS
    labels: Wastes = ((),) * len(PILES)

    def table(self, hand: int) -> RankTable:
        return RankTable(self.nexts, tuple(tuple(RANK_OF[slot] for slot in waste) for waste in self.labels), hand)

    def due(self) -> Move | None:
        """The move of a waste's top card whose slot is next on its foundation."""
        for waste, slots in enumerate(self.labels):
            if slots and slots[-1] in self.nexts:
                return WASTE_UP[waste][slots[-1] // KING]
        return None

    def played_up(self, move: Move) -> Plan:
        """After a waste's top card has gone up, to the slot it was meant for or to another."""
        waste, foundation, _target = ROUTES[move]
        assert waste is not None
        assert foundation is not None
        label, slot = self.labels[waste][-1], self.nexts[foundation]
        unseen, nexts, labels = self if label == slot else self._swapped(waste, label, slot)
        return Plan(unseen, replaced(nexts, foundation, slot + 1), replaced(labels, waste, labels[waste][:-1]))

    def settled(self) -> tuple[Plan, list[Move]]:
        """After every move that is due, and those moves."""
        plan, moves = self, []
        while move := plan.due():
            plan = plan.played_up(move)
            moves.append(move)
        return plan, moves

    def placed(self, rank: int, move: Move) -> Iterator[Plan]:
        """The ways to label the card in hand when it makes this move."""
        unseen, nexts, labels = self
        _source, foundation, waste = ROUTES[move]
        for slot in SLOTS_OF[rank]:
            if not unseen >> slot & 1:
                continue
            if waste is not None:
                if _EARLIER[slot].isdisjoint(labels[waste]):
                    yield Plan(unseen ^ 1 << slot, nexts, replaced(labels, waste, (*labels[waste], slot)))
            elif foundation is not None and nexts[foundation] == slot:
                yield Plan(unseen ^ 1 << slot, replaced(nexts, foundation, slot + 1), labels)

    def swaps(self, rank: int | None = None) -> Iterator[Plan]:
        """The plans in which one waste card (of this rank) takes another slot, and any holder takes the old one."""
        unseen, nexts, labels = self
        for waste, slots in enumerate(labels):
            for place, label in enumerate(slots):
                if rank is not None and RANK_OF[label] != rank:
                    continue
                for slot in SLOTS_OF[RANK_OF[label]]:
                    # Of two waste cards, only the one with the lower label asks for the swap.
                    free = unseen >> slot & 1 or (slot > label and slot >= nexts[slot // KING])
                    if free and _EARLIER[slot].isdisjoint(slots[:place]) and _LATER[slot].isdisjoint(slots[place:]):
                        yield self._swapped(waste, label, slot)

    def _swapped(self, waste: int, label: int, slot: int) -> Plan:
        unseen, nexts, labels = self
        changed = list(labels)
        place = labels[waste].index(label)
        if unseen >> slot & 1:
            unseen ^= 1 << label | 1 << slot
        else:
            for holder, slots in enumerate(labels):
                if slot in slots:
                    changed[holder] = replaced(slots, slots.index(slot), label)
                    break
        changed[waste] = replaced(changed[waste], place, slot)
        return Plan(unseen, nexts, tuple(changed))
