import json
from random import Random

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
from games.solvers.calculation.table import END_SLOTS, FIRST_SLOTS, RANK_OF, SLOTS
from games.solvers.calculation.value import value

WEIGHTS = json.loads(WEIGHTS_FILE.read_text())


def random_plan(seed):
    chance = Random(seed)
    nexts = tuple(first + chance.randint(0, 6) for first in FIRST_SLOTS)
    unfilled = [slot for slot in SLOTS if slot >= nexts[slot // KING]]
    held = sorted(chance.sample(unfilled, chance.randint(0, 18)), key=lambda slot: -slot % KING + chance.gauss(0, 2))
    labels = [[], [], [], []]
    for slot in held:
        chance.choice(labels).append(slot)
    return Plan(sum(1 << slot for slot in unfilled if slot not in held), nexts, tuple(map(tuple, labels)))


def earlier_slots(plan):
    """For each open slot, all that must be filled before it."""
    earlier = {slot: set(range(plan.nexts[slot // KING], slot)) for slot in SLOTS if slot >= plan.nexts[slot // KING]}
    for slots in plan.labels:
        for place, slot in enumerate(slots):
            earlier[slot].update(slots[place + 1 :])
    for middle, its_own in earlier.items():
        for others in earlier.values():
            if middle in others:
                others |= its_own
    return earlier


def value_by_the_book(plan):
    earlier = earlier_slots(plan)
    if any(slot in others for slot, others in earlier.items()):
        return None
    unseen = {slot for slot in SLOTS if plan.unseen >> slot & 1}
    wait, left = {slot: CLASS_OF[len(others & unseen)] for slot, others in earlier.items()}, len(unseen)
    total, room = WEIGHTS["unseen"][left], [0] * 4
    for slot in unseen:
        closed = [max((wait[label] for label in slots if label in earlier[slot]), default=0) for slots in plan.labels]
        room = [fits + (not how_long) for fits, how_long in zip(room, closed, strict=True)]
        closed.sort()
        twins = sum(RANK_OF[other] == RANK_OF[slot] for other in unseen) - 1
        before = sum(other // KING == slot // KING and other < slot for other in unseen)
        total += WEIGHTS["blocks"][SORTED_CLASSES.index(tuple(closed))][wait[slot]]
        total += WEIGHTS["nearest"][closed[0] * CLASSES + closed[1]][twins * PLACES + before]
        total += WEIGHTS["open"][left // FINE_STAGE][closed.count(0)][twins * PLACES + slot % KING - 1]
    for slots, fits in zip(plan.labels, room, strict=True):
        first = next((wait[label] for label in reversed(slots) if wait[label]), 0)
        total += WEIGHTS["waste"][left // STAGE][(left - fits + 1) // 2][first]
    shares = tuple(sorted(fits * (CLASSES - 1) // left for fits in room))
    return total + WEIGHTS["room"][left // STAGE][SORTED_CLASSES.index(shares)]


def test_the_quick_sweep_gives_the_value_as_it_is_defined():
    plans = [random_plan(seed) for seed in range(400)]
    values = list(map(value, plans))
    assert values == list(map(value_by_the_book, plans))
    assert 40 < values.count(None) < 360


def test_a_plan_that_needs_no_unseen_card_is_a_sure_win():
    assert value(Plan(0, (11, *END_SLOTS[1:]), ((12, 11), (), (), ()))) == SURE


def test_a_king_is_better_under_a_low_card_than_on_it():
    king, three = 12, 16
    unseen = Plan().unseen ^ 1 << king ^ 1 << three
    under, on = (value(Plan(unseen, FIRST_SLOTS, (waste, (), (), ()))) for waste in ((king, three), (three, king)))
    assert under > on
