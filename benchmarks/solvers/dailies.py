"""What it costs to find a daily. A site's first start finds one for each game."""

from collections.abc import Iterator
from statistics import fmean
from time import process_time

from benchmarks.solvers.rows import Options, Row
from games.engine.catalog import GAMES
from games.solvers.answers import Level
from games.solvers.vouching import find_deal


def making(options: Options) -> Iterator[Row]:
    for game, rules in GAMES.items():
        parts = []
        for level in Level:
            seconds = []
            for number in range(options.count(10)):
                started = process_time()
                find_deal(game, level, f"{options.seed}/{number}".encode())
                seconds.append(process_time() - started)
            parts.append(f"{level} {fmean(seconds):.2f} s (worst {max(seconds):.1f})")
        yield Row(f"finding a daily, {rules.name}", "", ", ".join(parts))
