"""Fits the chances that Calculation's review states to how often Tip really wins, and writes them beside its weights.

The simple player begins each seeded game and Tip takes over, so the tables range from hopeless to sure:

    python -m scripts.fit_calculation_chances [--games 1000]
"""

import argparse
import json
from collections.abc import Sequence

from benchmarks.solvers.calculation_games import own_opening
from games.engine.catalog import seeded_deal
from games.engine.deal import Deal
from games.engine.moves import TURN
from games.solvers.calculation.advice import advice_along
from games.solvers.calculation.chances import FIT_FILE, PARTS, chance_at
from games.solvers.calculation.features import SURE, UNIT

ROUNDS = 20
EVERY = 10  # the moves between the tables taken from a game


def outcomes(deal: Deal) -> list[tuple[int, bool]]:
    """The worth of some tables of Tip's game, each with whether it was won."""
    moves, outlook = own_opening(deal)
    line = list(advice_along(outlook, [card.rank for card in deal.stock[moves.count(TURN) :]]))
    worths = (advice.worth for advice in line[::EVERY])
    return [(worth, line[-1].after.table.won) for worth in worths if worth is not None and worth < SURE]


def fit(tables: Sequence[tuple[int, bool]]) -> tuple[float, float]:
    """Logistic regression, by Newton's method on the offset and the slope in turn."""
    line = [0.0, 1.0]
    for part in (0, 1) * ROUNDS:
        pull = stiffness = 0.0
        for worth, won in tables:
            chance, lever = chance_at(worth, *line), (worth / UNIT) ** part
            pull += (won - chance) * lever
            stiffness += chance * (1 - chance) * lever**2
        line[part] += pull / stiffness
    return line[0], line[1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=1_000, help="how many games to play")
    deals = (seeded_deal("calculation", f"fit/{number}".encode()) for number in range(parser.parse_args().games))
    offset, slope = fit([table for deal in deals for table in outcomes(deal)])
    FIT_FILE.write_text(json.dumps({"offset": round(offset * PARTS), "slope": round(slope * PARTS)}) + "\n")


if __name__ == "__main__":
    main()
