"""Finds practice numbers that come out, for each level, and writes them to `games/solvers/graded`.

It tries the numbers in order, so a run with the same solver always writes the same file. Run it again whenever a
game's Tip or simple player changes:

    python -m scripts.grade_practice GAME... [--count 300]
"""

import argparse
import json
import sys
from collections.abc import Iterator
from itertools import count, islice

from games.engine.catalog import GAMES, practice_deal
from games.engine.playthrough import replay
from games.solvers.answers import Level
from games.solvers.catalog import solver_for
from games.solvers.practice import FOLDER


def numbers_at(game: str, level: Level) -> Iterator[int]:
    for number in count(1):
        deal = practice_deal(game, number)
        if graded := solver_for(game).graded(deal, level):
            if not replay(deal, graded[0].moves).won:
                raise RuntimeError(f"the proof of {game} {number} does not win")
            if sys.stderr.isatty():
                print(f"{game}, {level}: number {number}  ", end="\r", file=sys.stderr)
            yield number


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("games", nargs="+", choices=GAMES, metavar="GAME")
    parser.add_argument("--count", type=int, default=300, help="how many deals to find for each level")
    options = parser.parse_args()
    for game in options.games:
        found = {level: list(islice(numbers_at(game, level), options.count)) for level in Level}
        lines = (f'  "{level}": {json.dumps(numbers)}' for level, numbers in found.items())
        (FOLDER / f"{game}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
        print(f"{game}: {options.count} of each level among the first {max(map(max, found.values()))} numbers")


if __name__ == "__main__":
    main()
