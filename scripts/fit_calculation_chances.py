"""Fits the chances that Calculation's review states to how often Tip really wins, and writes them beside its weights.

The simple player begins each seeded game and Tip takes over, so the tables range from hopeless to sure:

    python -m scripts.fit_calculation_chances [--games 1500]
"""

import argparse
import json
from collections.abc import Sequence

from benchmarks.solvers.calculation_games import own_opening
from games.engine.catalog import seeded_deal
from games.engine.deal import Deal
from games.engine.moves import TURN
from games.solvers.calculation.advice import advice_along
from games.solvers.calculation.features import SURE
from games.solvers.calculation.review import FIT_FILE, PARTS, chance_at, signs

ROUNDS = 60
EVERY = 10  # the moves between the tables taken from a game

Outcome = tuple[Sequence[float], bool]  # a table's signs, and whether its game was won


def outcomes(deal: Deal) -> list[Outcome]:
    moves, outlook = own_opening(deal)
    line = list(advice_along(outlook, [card.rank for card in deal.stock[moves.count(TURN) :]]))
    return [
        (signs(advice.worth, advice.after.table), line[-1].after.table.won)
        for advice in line[::EVERY]
        if advice.worth is not None and advice.worth < SURE
    ]


def fit(tables: Sequence[Outcome]) -> list[float]:
    """Logistic regression, by Newton's method on each factor in turn, from the odds as they were learned."""
    factors = [0.0, 1.0, 0.0]
    for part in [*range(len(factors))] * ROUNDS:
        pull = stiffness = 0.0
        for found, won in tables:
            chance = chance_at(found, factors)
            pull += (won - chance) * found[part]
            stiffness += chance * (1 - chance) * found[part] ** 2
        factors[part] += pull / stiffness
    return factors


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=1_500, help="how many games to play")
    deals = (seeded_deal("calculation", f"fit/{number}".encode()) for number in range(parser.parse_args().games))
    factors = fit([table for deal in deals for table in outcomes(deal)])
    FIT_FILE.write_text(json.dumps([round(factor * PARTS) for factor in factors]) + "\n")


if __name__ == "__main__":
    main()
