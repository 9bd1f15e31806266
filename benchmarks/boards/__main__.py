"""python -m benchmarks.boards: a board's first page and “my rank” over HTTP, on PostgreSQL, beside plain SQL."""

import os
from argparse import ArgumentParser

import django

from tests.support.stack import Stack


def main() -> None:
    parser = ArgumentParser("python -m benchmarks.boards", description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[1_000, 10_000, 100_000, 1_000_000])
    parser.add_argument("--requests", type=int, default=200, help="for each figure")
    parser.add_argument("--plans", action="store_true", help="print the query plans at the largest size")
    given = parser.parse_args()
    with Stack(durable=False) as stack:
        os.environ.update(stack.env)
        django.setup()
        from benchmarks.boards.measuring import measure

        measure(stack.web().port, sorted(given.sizes), given.requests, given.plans)


if __name__ == "__main__":
    main()
