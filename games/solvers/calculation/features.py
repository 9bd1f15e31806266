"""The tables of weights that make up a plan's value: their shapes, and their file.

`scripts/train_calculation` writes the file. A *wait* is a count of unseen cards, rounded down to one of 8 classes.
"""

from bisect import bisect
from itertools import combinations_with_replacement
from pathlib import Path

from games.engine.cards import KING
from games.solvers.calculation.table import PILES, SLOTS

WEIGHTS_FILE = Path(__file__).with_name("weights.json")
UNIT = 64  # weights are log-odds, counted in parts of this
SURE = 16 * UNIT  # the value of a plan that needs no unseen card

LEAST_OF_CLASS = (0, 1, 2, 3, 4, 6, 9, 14)
CLASSES = len(LEAST_OF_CLASS)
CLASS_OF = tuple(bisect(LEAST_OF_CLASS, count) - 1 for count in range(len(SLOTS) + 1))
# The wastes are alike, so four classes, one for each, are told apart only by their sorted order.
SORTED_CLASSES = tuple(combinations_with_replacement(range(CLASSES), len(PILES)))

PLACES = KING - 1  # the slots of a foundation
STAGE, FINE_STAGE = 6, 4  # how many unseen cards make one stage of the game
STAGES, FINE_STAGES = len(SLOTS) // STAGE + 1, len(SLOTS) // FINE_STAGE + 1

SHAPES = {
    # For each unseen slot, whose *twins* are the other unseen slots of its rank:
    "blocks": (len(SORTED_CLASSES), CLASSES),  # how long each waste is closed to it; its own wait
    "nearest": (CLASSES**2, len(PILES) * PLACES),  # the two shortest of those; twins; unseen slots before it
    "open": (FINE_STAGES, len(PILES) + 1, len(PILES) * PLACES),  # the stage; wastes open to it; twins; its place
    # For each waste: the stage; half the unseen slots to which it is closed; the wait of its highest card with one.
    "waste": (STAGES, len(SLOTS) // 2 + 1, CLASSES),
    # Once: the stage; the share of the unseen slots to which each waste is open. And how many are unseen.
    "room": (STAGES, len(SORTED_CLASSES)),
    "unseen": (len(SLOTS) + 1,),
}
