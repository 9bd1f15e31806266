"""`kabale deal`, `solve`, `verify` and `tip`. None loads Django, and only those that need the solvers load them."""

import time
from argparse import ArgumentParser, ArgumentTypeError
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial

from games.engine.catalog import GAMES, LAST_PRACTICE_NUMBER, practice_deal, seeded_deal
from games.engine.parsing import read_sight
from games.engine.playthrough import IllegalEntryError, replay
from games.formats import Record
from hosting.cli.streams import Answer, answers, file_parser, records_in, whole_number, write_lines

DEFAULT_SECONDS = 30


def deal(argv: Sequence[str]) -> int:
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
    with suppress(ValueError):
        if seed := bytes.fromhex(text):
            return seed
    raise ArgumentTypeError("must be pairs of hexadecimal digits")


def solve(argv: Sequence[str]) -> int:
    parser = file_parser("solve", "Decides each deal with all its cards known. A verdict of null is “not known”.")
    parser.add_argument("--par", action="store_true", help="win The Fan in the fewest moves")
    parser.add_argument(
        "--seconds", type=_seconds, default=DEFAULT_SECONDS, metavar="S", help="for each deal (default: %(default)s)"
    )
    parser.add_argument("--columns", action="store_true", help="a Flower Garden board has a pile in each column")
    given = parser.parse_args(argv)
    question = partial(_solve, given.game, given.columns, given.par, given.seconds)
    write_lines(answers(question, records_in(given.file, given.game), given.jobs, batch=4))
    return 0


def _solve(game: str | None, columns: bool, par: bool, seconds: float, record: Record) -> Answer:
    from games.solvers.catalog import solver_for

    deal = record.deal(game, columns=columns)
    solver = solver_for(deal.game)
    deadline = time.monotonic() + seconds
    verdict = solver.solve(deal, par=par, out_of_time=lambda: time.monotonic() > deadline)
    if verdict.winnable and not replay(deal, verdict.moves).won:
        raise RuntimeError(f"line {record.line}: the solver gave a log that does not win")
    answer = {"id": record.fields.get("id"), "winnable": verdict.winnable, "moves": verdict.moves}
    if not verdict.winnable and GAMES[deal.game].redeals and not record.redeals_known:
        return {**answer, "winnable": None, "why": "redeals_unknown"}
    return answer


def _seconds(text: str) -> float:
    with suppress(ValueError):
        if (seconds := float(text)) > 0:
            return seconds
    raise ArgumentTypeError("must be a number above 0")


def verify(argv: Sequence[str]) -> int:
    given = file_parser("verify", "Replays each deal's “moves”. Exits with 1 if any log is illegal.").parse_args(argv)
    all_legal = True

    def noted(verdicts: Iterable[Answer]) -> Iterator[Answer]:
        nonlocal all_legal
        for verdict in verdicts:
            all_legal &= verdict["legal"]
            yield verdict

    records = records_in(given.file, given.game)
    write_lines(noted(answers(partial(_verify, given.game), records, given.jobs, batch=50)))
    return 0 if all_legal else 1


def _verify(game: str | None, record: Record) -> Answer:
    deal, log = record.deal(game), record.log()
    try:
        played, error, index = replay(deal, log), None, None
    except IllegalEntryError as refusal:
        played, error, index = refusal.reached, f"move {refusal.index + 1}: {refusal}", refusal.index
    return {
        "id": record.fields.get("id"),
        "legal": error is None,
        "won": error is None and played.won,
        "cards_up": played.position.cards_up,
        "moves": played.score().moves,
        "error": error,
        "index": index,
    }


def tip(argv: Sequence[str]) -> int:
    description = "Reads one position a line from standard input, and answers each at once with a move and its reason."
    ArgumentParser("kabale tip", description=description).parse_args(argv)
    write_lines(answers(_tip, records_in("-", may_be_empty=True)))
    return 0


def _tip(record: Record) -> Answer:
    from games.solvers import jobs

    advice = jobs.tip(read_sight(record.fields))
    return {"move": advice.move, "reason": str(advice.reason), "lost": advice.lost, "undo": advice.undo}
