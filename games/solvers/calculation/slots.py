"""The places on the foundations. Suits do not matter in Calculation, so a slot asks only for a rank.

Slot `13 * foundation + place` is a bit in a mask. Place 0 holds the card that starts a foundation and is never open,
so a walk up a complete foundation stops by itself at the start of the next.
"""

from games.engine.cards import KING, next_rank

Four = tuple[int, ...]  # a number for each foundation, or for each waste

PILES = range(4)
RANKS = range(1, KING + 1)
NO_RANK = 0
FIRST_SLOTS: Four = tuple(KING * foundation + 1 for foundation in PILES)
END_SLOTS: Four = tuple(KING * (foundation + 1) for foundation in PILES)
SLOTS = tuple(slot for first, end in zip(FIRST_SLOTS, END_SLOTS, strict=True) for slot in range(first, end))

RANK_OF = tuple(
    next_rank(0, (slot // KING + 1) * (slot % KING + 1)) if slot in SLOTS else NO_RANK
    for slot in range(END_SLOTS[-1] + 1)
)
SLOTS_OF = tuple(tuple(slot for slot in SLOTS if RANK_OF[slot] == rank) for rank in range(KING + 1))
MASK_OF = tuple(sum(1 << slot for slot in slots) for slots in SLOTS_OF)


def open_mask(nexts: Four) -> int:
    """The slots still to be filled, given the next one on each foundation."""
    return sum((1 << end) - (1 << slot) for slot, end in zip(nexts, END_SLOTS, strict=True))
