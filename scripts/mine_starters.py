"""python -m scripts.mine_starters GAME... writes the puzzles that a new site begins with."""

import argparse
import json
from time import process_time

from games.engine.catalog import GAMES
from learning.mining import STARTERS, mine

COUNT, MOST_DEALS = 20, 2_000


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="+", choices=GAMES)
    for game in parser.parse_args().games:
        began = process_time()
        finds = mine(game, b"starters", deals=MOST_DEALS, wanted=COUNT)
        lines = (json.dumps(find.to_json(), separators=(",", ":")) for find in finds)
        (STARTERS / f"{game}.jsonl").write_text("".join(f"{line}\n" for line in lines))
        print(f"{game}: {len(finds)} puzzles, {(process_time() - began) / len(finds):.2f} s each", flush=True)


if __name__ == "__main__":
    main()
