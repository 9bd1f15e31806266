"""How good a plan is: the log-odds of winning with it, as a sum of learned weights.

A slot *waits* for the unseen slots that must be filled before it: those before it on its foundation, those that the
cards on top of its own wait for, and so on. A waste is *closed* to a slot if a card in it must go up first.
"""

import json
from itertools import accumulate, product

from games.engine.cards import KING
from games.solvers.calculation.features import (
    CLASS_OF,
    CLASSES,
    FINE_STAGE,
    PLACES,
    SORTED_CLASSES,
    STAGE,
    SURE,
    WEIGHTS_FILE,
)
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.table import MASK_OF, PILES, RANK_OF

_WEIGHTS = json.loads(WEIGHTS_FILE.read_text())
_OPEN, _WASTE, _UNSEEN = _WEIGHTS["open"], _WEIGHTS["waste"], _WEIGHTS["unseen"]
_ROOM = [dict(zip(SORTED_CLASSES, row, strict=True)) for row in _WEIGHTS["room"]]
_TWINS = tuple(MASK_OF[rank] & ~(1 << slot) for slot, rank in enumerate(RANK_OF))

# How long each waste is closed is kept in one number, as a run of bits for each, so that `|` takes the longer.
_RUNS = [[(1 << wait) - 1 << (CLASSES - 1) * waste for wait in range(CLASSES)] for waste in PILES]


def _rows_by_closed() -> dict[int, tuple[list[int], list[int], int, int]]:
    """Running sums of `blocks`, the row of `nearest`, how many wastes are open, and a 1 in the byte of each."""
    rows = {
        waits: (
            [0, *accumulate(row[wait] for wait in CLASS_OF)],
            _WEIGHTS["nearest"][waits[0] * CLASSES + waits[1]],
            waits.count(0),
        )
        for waits, row in zip(SORTED_CLASSES, _WEIGHTS["blocks"], strict=True)
    }
    return {
        sum(map(list.__getitem__, _RUNS, waits)): (
            *rows[tuple(sorted(waits))],
            int.from_bytes(bytes([not wait for wait in waits]), "little"),
        )
        for waits in product(range(CLASSES), repeat=len(PILES))
    }


_BY_CLOSED = _rows_by_closed()


def value(plan: Plan) -> int | None:
    """None if the plan cannot be carried out. Tip spends its time here, so it is one sweep up the foundations."""
    unseen, nexts, labels = plan
    left = unseen.bit_count()
    open_rows = _OPEN[left // FINE_STAGE]
    heights = list(map(len, labels))
    tops = {slots[-1]: waste for waste, slots in enumerate(labels) if slots}
    lifted = [(0, 0)] * len(PILES)  # for each waste, the `waits` and `closed` of the last card taken from it
    first_waits = [0] * len(PILES)
    ready = [(slot, 0, 0, 0) for slot in nexts]
    held_up: dict[int, tuple[int, int, int, int]] = {}
    total = room = 0
    for slot, waits, closed, earlier in ready:
        while True:
            if slot not in tops and (ahead := unseen >> slot) & 1:
                blocks, nearest, open_wastes, fits = _BY_CLOSED[closed]
                run = ahead & ~(ahead + 1)  # the unseen slots in a row from here
                length, wait = run.bit_length(), waits.bit_count()
                opened, passed = open_rows[open_wastes], slot % KING - 1 - earlier
                for twins in _TWINS[slot : slot + length]:
                    column = (unseen & twins).bit_count() * PLACES + earlier
                    total += nearest[column] + opened[column + passed]
                    earlier += 1
                total += blocks[wait + length] - blocks[wait]
                room += fits * length
                waits |= run << slot
                slot += length
            if slot not in tops:
                held_up[slot] = slot, waits, closed, earlier
                break
            waste = tops.pop(slot)
            waits_above, closed_above = lifted[waste]
            waits |= waits_above
            wait = CLASS_OF[waits.bit_count()]
            closed |= closed_above | _RUNS[waste][wait]
            lifted[waste] = waits, closed
            if not first_waits[waste]:
                first_waits[waste] = wait
            heights[waste] = height = heights[waste] - 1
            if height:
                under = labels[waste][height - 1]
                tops[under] = waste
                if under in held_up:
                    ready.append(held_up[under])
            slot += 1
    if tops:
        return None
    return total + _of_wastes(left, room.to_bytes(len(PILES), "little"), first_waits) if left else SURE


def _of_wastes(left: int, room: bytes, first_waits: list[int]) -> int:
    rows, total, shares = _WASTE[left // STAGE], _UNSEEN[left], []
    for waste, fits in enumerate(room):
        total += rows[(left - fits + 1) // 2][first_waits[waste]]
        shares.append(fits * (CLASSES - 1) // left)
    shares.sort()
    return int(total + _ROOM[left // STAGE][tuple(shares)])
