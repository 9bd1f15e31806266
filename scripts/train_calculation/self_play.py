"""Games against the shuffle, with one plan kept, from which the weights learn by temporal differences."""

from math import exp, sqrt
from typing import NamedTuple

import numpy as np

from games.engine.cards import KING
from games.solvers.calculation.table import FIRST_SLOTS, SLOTS, open_mask
from scripts.train_calculation.plans import (
    INVALID,
    MASK_OF,
    MOST_FEATURES,
    NEXT,
    RANK_OF,
    ROW,
    TOP,
    UNDER,
    WASTE,
    Array,
    compiled,
    copy,
    find_features,
    in_order,
    lowest,
    settle,
    swap,
    value,
)

CARDS, ALL_SLOTS = len(SLOTS), open_mask(FIRST_SLOTS)
LOOK_BACK = 0.5  # the lambda of TD(lambda)
NOISE = 4.0  # the most log-odds that chance adds to a placing, when exploring
# Most games explore a little. Some explore a lot, so that the value also knows the tables that people make.
SLIPS, CARELESS_SLIPS, CARELESS_GAMES = 0.03, 0.3, 0.15
MOST_SWAPS = 72


class Learner(NamedTuple):
    weights: Array
    errors: Array  # each weight's summed squared errors, by which its steps shrink
    stock: Array
    rows: Array  # the plan, the best found, one on trial, and then swaps
    masks: Array  # the unseen slots of each row
    found: Array  # the features after each placing, and a spare
    counts: Array
    chances: Array
    explored: Array
    work: Array


PLAN, BEST, TRIAL, SWAPS = range(4)


def new_learner(weights: Array) -> Learner:
    return Learner(
        weights,
        np.zeros_like(weights),
        RANK_OF[list(SLOTS)],
        np.zeros((SWAPS + MOST_SWAPS, ROW), np.uint8),
        np.zeros(SWAPS + MOST_SWAPS, np.int64),
        np.zeros((CARDS + 1, MOST_FEATURES), np.uint32),
        np.zeros(CARDS, np.int64),
        np.zeros(CARDS),
        np.zeros(CARDS, np.bool_),
        np.zeros((7, 4), np.int64),
    )


@compiled
def _worth(learner: Learner, index: int) -> float:
    return value(learner.rows[index], learner.masks[index], learner.weights, learner.found[CARDS], learner.work)


@compiled
def _keep(learner: Learner, index: int, onto: int) -> None:
    copy(learner.rows[index], learner.rows[onto])
    learner.masks[onto] = learner.masks[index]


@compiled
def _add_swaps(learner: Learner, index: int, rank: int, end: int) -> int:
    """Writes a plan's swaps of this rank to the rows from `end`, and gives the new end."""
    row, unseen = learner.rows[index], learner.masks[index]
    for pile in range(4):
        label = lowest(MASK_OF[rank] >> KING * pile << KING * pile)
        if label // KING != pile or label < row[NEXT + pile] or unseen >> label & 1:
            continue
        others = MASK_OF[rank]
        while others:
            slot, others = lowest(others), others & others - 1
            if unseen >> slot & 1 or (slot > label and slot >= row[NEXT + slot // KING]):
                changed = learner.rows[end]
                copy(row, changed)
                learner.masks[end] = swap(changed, unseen, label, slot)
                end += in_order(changed, changed[WASTE + slot]) and in_order(changed, changed[WASTE + label])
    return end


@compiled
def _best_placing(learner: Learner, rank: int, end: int, noise: float) -> bool:
    """Tries the card on each of the swaps. Whether it fits anywhere: then the best is in the row `BEST`."""
    best, trial = INVALID / 2, learner.rows[TRIAL]
    for index in range(SWAPS, end):
        row, choices = learner.rows[index], learner.masks[index] & MASK_OF[rank]
        while choices:
            slot, choices = lowest(choices), choices & choices - 1
            goes_up, tried_empty = row[NEXT + slot // KING] == slot, False
            for waste in range(1 if goes_up else 4):
                if tried_empty and not row[TOP + waste]:
                    continue
                tried_empty |= not row[TOP + waste]
                copy(row, trial)
                learner.masks[TRIAL] = learner.masks[index] ^ 1 << slot
                if goes_up:
                    trial[NEXT + slot // KING] += 1
                else:
                    trial[UNDER + slot], trial[WASTE + slot], trial[TOP + waste] = row[TOP + waste], waste, slot
                if in_order(trial, waste):
                    worth = _worth(learner, TRIAL) + (noise * np.random.random() if noise else 0)
                    if worth > best:
                        best = worth
                        _keep(learner, TRIAL, BEST)
    return best > INVALID / 2


@compiled
def _place(learner: Learner, rank: int, noise: float) -> float:
    """Places a card, then swaps labels for as long as that raises the value, and gives the value."""
    _keep(learner, PLAN, SWAPS)
    if not _best_placing(learner, rank, _add_swaps(learner, PLAN, rank, SWAPS + 1), noise):
        end = SWAPS
        for other in range(1, KING):
            end = _add_swaps(learner, PLAN, other, end)
        if not _best_placing(learner, rank, end, noise):
            return INVALID
    best, calm, other = _worth(learner, BEST), 0, 0
    while calm < KING - 1:
        calm, other = calm + 1, other % (KING - 1) + 1
        for index in range(SWAPS, _add_swaps(learner, BEST, other, SWAPS)):
            worth = _worth(learner, index)
            if worth > best:
                best, calm = worth, 1
                _keep(learner, index, BEST)
    _keep(learner, BEST, PLAN)
    settle(learner.rows[PLAN])
    return best


@compiled
def _play(learner: Learner, slips: float) -> int:
    """Plays a shuffle, and gives how many cards found a place."""
    stock, row = learner.stock, learner.rows[PLAN]
    for index in range(ROW):
        row[index] = FIRST_SLOTS[index - NEXT] if index >= NEXT else 0
    learner.masks[PLAN] = ALL_SLOTS
    for turn in range(CARDS):
        drawn = turn + int(np.random.random() * (CARDS - turn))
        stock[turn], stock[drawn] = stock[drawn], stock[turn]
        learner.explored[turn] = np.random.random() < slips
        worth = _place(learner, stock[turn], NOISE * learner.explored[turn])
        if worth == INVALID:
            return turn
        learner.chances[turn] = 1 / (1 + exp(-worth))
        learner.counts[turn] = find_features(row, learner.masks[PLAN], learner.found[turn], learner.work)
    return CARDS


@compiled
def learn(learner: Learner, seed: int, games: int, rate: float) -> float:
    """Plays so many games and learns from each, backwards. Gives the share won."""
    np.random.seed(seed)
    wins = 0
    for _game in range(games):
        placed = _play(learner, CARELESS_SLIPS if np.random.random() < CARELESS_GAMES else SLIPS)
        wins += placed == CARDS
        target = 1.0 if placed == CARDS else 0.0
        for turn in range(placed - 1, -1, -1):
            error = target - learner.chances[turn]
            for index in learner.found[turn, : learner.counts[turn]]:
                learner.errors[index] += error * error
                learner.weights[index] += rate * error / sqrt(sqrt(1 + learner.errors[index]))
            # What followed a placing made by chance says nothing of the plan before it.
            slipped = turn and learner.explored[turn]
            target = learner.chances[turn - 1] if slipped else target - (1 - LOOK_BACK) * error
    return wins / games
