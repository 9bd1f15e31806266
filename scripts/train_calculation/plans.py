"""Plans and their value as `games.solvers.calculation` has them, restated for Numba on rows of small integers."""

from itertools import accumulate, product
from math import prod
from typing import Any

import numpy as np
from numba import njit
from numba.extending import intrinsic

from games.engine.cards import KING
from games.solvers.calculation import features, table
from games.solvers.calculation.features import CLASSES, FINE_STAGE, PLACES, SHAPES, STAGE

Array = Any
compiled = njit(_nrt=False, error_model="numpy")  # nothing here allocates, so Numba need not count references

# A row: for each slot the slot under it on its waste (0 at the bottom), then for each slot its waste, then each
# waste's top slot, then each foundation's next slot. The mask of unseen slots is kept beside it.
UNDER, WASTE, TOP, NEXT, ROW = 0, 56, 112, 116, 120
INVALID, SURE = -1e9, features.SURE / features.UNIT
MOST_FEATURES = 3 * len(table.SLOTS) + 6

STARTS = tuple(accumulate(map(prod, SHAPES.values()), initial=0))
BLOCKS, NEAREST, OPEN, WASTES, ROOM, UNSEEN, WEIGHTS = STARTS
_SORTED, _HALVES, _TWINS = len(features.SORTED_CLASSES), SHAPES["waste"][1], 4 * PLACES
RANK_OF, MASK_OF, CLASS_OF = np.array(table.RANK_OF), np.array(table.MASK_OF), np.array(features.CLASS_OF)

# By four classes of three bits each, the first waste's lowest.
_FOURS = [four[::-1] for four in product(range(CLASSES), repeat=4)]
_ORDER = np.array([features.SORTED_CLASSES.index(tuple(sorted(four))) for four in _FOURS])
_NEAREST = np.array([sorted(four)[0] * CLASSES + sorted(four)[1] for four in _FOURS])
_ROOM = np.array([sum((not wait) << 8 * waste for waste, wait in enumerate(four)) for four in _FOURS])


@intrinsic
def bits(_context: Any, mask: Any) -> Any:
    """`int.bit_count`, which Numba lacks."""
    return mask(mask), lambda _context, builder, _signature, arguments: builder.ctpop(arguments[0])


@compiled
def lowest(mask: int) -> int:
    return int(bits((mask & -mask) - 1))


@compiled
def find_features(row: Array, unseen: int, found: Array, work: Array) -> int:
    """Writes the indexes of the plan's weights to `found` and gives their number, or -1 if the plan has a cycle."""
    at, top, first, before, above, blocks, inherited = work[0], work[1], work[2], work[3], work[4], work[5], work[6]
    for pile in range(4):
        at[pile], top[pile] = row[NEXT + pile], row[TOP + pile]
        first[pile] = before[pile] = above[pile] = blocks[pile] = inherited[pile] = 0
    left, count, room, moving = bits(unseen), 0, 0, True
    while moving:
        moving = False
        for pile in range(4):
            slot, waits, closed = at[pile], before[pile], blocks[pile]  # `closed` has 7 bits a waste, one a class
            while RANK_OF[slot]:
                if unseen >> slot & 1:
                    four = bits(closed & 127) | bits(closed >> 7 & 127) << 3 | bits(closed >> 14 & 127) << 6
                    four |= bits(closed >> 21) << 9
                    twins = (bits(unseen & MASK_OF[RANK_OF[slot]]) - 1) * PLACES
                    earlier = bits((unseen & (1 << slot) - 1) >> KING * pile)
                    opened = left // FINE_STAGE * 5 + bits(_ROOM[four])
                    found[count] = BLOCKS + _ORDER[four] * CLASSES + CLASS_OF[bits(waits)]
                    found[count + 1] = NEAREST + _NEAREST[four] * _TWINS + twins + earlier
                    found[count + 2] = OPEN + opened * _TWINS + twins + slot - KING * pile - 1
                    count, room, waits = count + 3, room + _ROOM[four], waits | 1 << slot
                else:
                    waste = row[WASTE + slot]
                    if top[waste] != slot:
                        break
                    top[waste], moving = row[UNDER + slot], True
                    above[waste] = waits = waits | above[waste]
                    wait = CLASS_OF[bits(waits)]
                    inherited[waste] = closed = closed | inherited[waste] | (1 << wait) - 1 << 7 * waste
                    first[waste] = first[waste] or wait
                slot += 1
            at[pile], before[pile], blocks[pile] = slot, waits, closed
    if top[0] | top[1] | top[2] | top[3]:
        return -1
    if not left:
        return 0
    shares = 0
    for waste in range(4):
        fits = room >> 8 * waste & 255
        found[count + waste] = WASTES + (left // STAGE * _HALVES + (left - fits + 1) // 2) * CLASSES + first[waste]
        shares = shares * CLASSES + fits * (CLASSES - 1) // left
    found[count + 4] = ROOM + left // STAGE * _SORTED + _ORDER[shares]
    found[count + 5] = UNSEEN + left
    return count + 6


@compiled
def value(row: Array, unseen: int, weights: Array, found: Array, work: Array) -> float:
    count = find_features(row, unseen, found, work)
    if count <= 0:
        return INVALID if count else SURE
    total = 0.0
    for index in range(count):
        total += weights[found[index]]
    return total


@compiled
def copy(row: Array, onto: Array) -> None:
    for index in range(ROW):
        onto[index] = row[index]


@compiled
def swap(row: Array, unseen: int, label: int, slot: int) -> int:
    """The card labelled `label` takes `slot`, and any holder of that takes `label`. Gives the new unseen mask."""
    for part in (UNDER, WASTE):
        row[part + label], row[part + slot] = row[part + slot], row[part + label]
    for start, end in ((UNDER, WASTE), (TOP, NEXT)):
        for index in range(start, end):
            row[index] = slot if row[index] == label else label if row[index] == slot else row[index]
    return unseen ^ (1 << label | 1 << slot) if unseen >> slot & 1 else unseen


@compiled
def in_order(row: Array, waste: int) -> bool:
    """A quick test for the commonest cycle: a card that lies on one before it on the same foundation."""
    slot, above = np.int64(row[TOP + waste]), 0
    while slot:
        if above >> slot & (1 << KING - slot % KING) - 1:
            return False
        slot, above = np.int64(row[UNDER + slot]), above | 1 << slot
    return True


@compiled
def settle(row: Array) -> None:
    moving = True
    while moving:
        moving = False
        for waste in range(4):
            slot = row[TOP + waste]
            if slot and row[NEXT + slot // KING] == slot:
                row[NEXT + slot // KING] += 1
                row[TOP + waste], moving = row[UNDER + slot], True
