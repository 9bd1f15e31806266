"""Learns the weights of Calculation's Tip by self-play, and writes them to `games/solvers/calculation`.

It is seeded, and needs Numba (`pip install -e .[training]`). After a change of weights, raise `TIP_VERSION`, and fit
the chances and grade the practice deals again, as docs/developing.md tells:

    python -m scripts.train_calculation [--games 400000]
"""

import argparse
import json
import sys
from math import log1p

import numpy as np

from games.solvers.calculation.features import CLASSES, LEAST_OF_CLASS, SHAPES, SORTED_CLASSES, UNIT, WEIGHTS_FILE
from scripts.train_calculation.plans import BLOCKS, NEAREST, STARTS, UNSEEN, WEIGHTS, Array
from scripts.train_calculation.self_play import learn, new_learner

SEED = 1
ROUNDS = 40
FIRST_RATE = 0.03  # it falls evenly from round to round
FIRST_COSTS, FIRST_ODDS = (0.5, 0.08, 0.03, 0.01), 2


def first_weights() -> Array:
    """Good enough to win some games: it costs most when even the best waste is closed to an unseen card."""
    weights = np.zeros(WEIGHTS, np.float32)
    costs = [
        sum(cost * log1p(LEAST_OF_CLASS[wait]) for cost, wait in zip(FIRST_COSTS, waits, strict=True))
        for waits in SORTED_CLASSES
    ]
    weights[BLOCKS:NEAREST] = -np.repeat(costs, CLASSES)
    weights[UNSEEN:] = FIRST_ODDS
    return weights


def train(games: int) -> Array:
    learner = new_learner(first_weights())
    for number in range(ROUNDS):
        won = learn(learner, SEED * ROUNDS + number, max(1, games // ROUNDS), FIRST_RATE * (1 - number / ROUNDS))
        print(f"round {number + 1} of {ROUNDS}: won {won:.1%}, slips and all", file=sys.stderr)
    return learner.weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=400_000, help="how many games to learn from")
    whole = np.rint(train(parser.parse_args().games) * UNIT).astype(int)
    lines = (
        f'"{name}":{json.dumps(table.reshape(shape).tolist(), separators=(",", ":"))}'
        for (name, shape), table in zip(SHAPES.items(), np.split(whole, STARTS[1:-1]), strict=True)
    )
    WEIGHTS_FILE.write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    main()
