"""Prints the solvers' goals beside what they reach, with 95% error bars. All times are CPU time.

python -m benchmarks.solvers [SECTION...] [--peer FC_SOLVE] [--solvitaire PATH] [--deals FILE] [--scale 0.1] [--jobs 2]
"""

import argparse
import sys
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from benchmarks.solvers.rows import Options
from benchmarks.solvers.sections import SECTIONS, measure

_VERDICTS = {True: "met", False: "MISSED", None: ""}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"some of: {', '.join(SECTIONS)}")
    parser.add_argument("--peer", type=Path, help="Freecell Solver's fc-solve, built for 18 stacks")
    parser.add_argument("--solvitaire", type=Path, help="Solvitaire's program, the peer for Flower Garden")
    parser.add_argument("--deals", type=Path, help="JSON Lines of Fan deals with “winnable”; else our own shuffles")
    parser.add_argument("--scale", type=float, default=1, help="the share of each row's deals to play")
    parser.add_argument("--jobs", type=int, default=1, help="processes to play on")
    parser.add_argument("--seed", default=Options().seed, help="another text gives other fresh deals")
    given = parser.parse_args()
    if unknown := [name for name in given.sections if name not in SECTIONS]:
        parser.error(f"there is no section {unknown[0]}: choose from {', '.join(SECTIONS)}")
    if missing := [path for path in (given.peer, given.solvitaire, given.deals) if path and not path.is_file()]:
        parser.error(f"there is no file {missing[0]}")
    if given.jobs < 1 or not given.scale > 0:
        parser.error("--jobs and --scale must be above 0")
    options = Options(given.scale, given.jobs, given.seed, given.peer, given.deals, given.solvitaire)

    print("| | goal | measured | |\n|---|---|---|---|", flush=True)
    missed = False
    for section in given.sections or SECTIONS:
        with ProcessPoolExecutor(1, get_context("spawn")) as process:
            for row in process.submit(measure, section, options).result():
                print(f"| {row.name} | {row.goal} | {row.measured} | {_VERDICTS[row.met]} |", flush=True)
                missed |= row.met is False
    return missed


if __name__ == "__main__":
    sys.exit(main())
