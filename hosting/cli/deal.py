from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Sequence

from games.engine.catalog import GAMES, LAST_PRACTICE_NUMBER, practice_deal, seeded_deal
from hosting.cli.streams import whole_number, write_lines


def main(argv: Sequence[str]) -> int:
    parser = ArgumentParser("kabale deal", description="Prints deals as JSON Lines.")
    parser.add_argument("game", type=str.lower, choices=GAMES, metavar="GAME", help=", ".join(GAMES))
    which = parser.add_mutually_exclusive_group(required=True)
    deal_number = whole_number(1, LAST_PRACTICE_NUMBER)
    which.add_argument("--number", type=deal_number, metavar="N", help="a practice deal's number")
    which.add_argument("--seed", type=_seed, metavar="HEX", help="a daily's seed, published when its day closes")
    parser.add_argument("--count", type=deal_number, default=1, metavar="K", help="print K deals, from number N on")
    given = parser.parse_args(argv)

    if given.seed:
        if given.count > 1:
            parser.error("a seed gives one deal: --count goes with --number")
        write_lines([seeded_deal(given.game, given.seed).to_json()])
        return 0
    numbers = range(given.number, given.number + given.count)
    if numbers[-1] > LAST_PRACTICE_NUMBER:
        parser.error(f"the last deal is number {LAST_PRACTICE_NUMBER:,}")
    deals = ({"id": f"{given.game}-{number}", **practice_deal(given.game, number).to_json()} for number in numbers)
    write_lines(deals, flush=False)
    return 0


def _seed(text: str) -> bytes:
    try:
        seed = bytes.fromhex(text)
    except ValueError:
        seed = b""
    if not seed:
        raise ArgumentTypeError("must be pairs of hexadecimal digits")
    return seed
