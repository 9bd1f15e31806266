import time
from argparse import ArgumentTypeError
from collections.abc import Sequence
from functools import partial

from games.engine.catalog import GAMES
from games.engine.playthrough import replay
from games.formats import Record
from games.solvers.catalog import solver_for
from hosting.cli.streams import Answer, answers, file_parser, records_in, write_lines

DEFAULT_SECONDS = 30


def main(argv: Sequence[str]) -> int:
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
    try:
        if (seconds := float(text)) > 0:
            return seconds
    except ValueError:
        pass
    raise ArgumentTypeError("must be a number above 0")
