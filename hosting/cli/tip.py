from argparse import ArgumentParser
from collections.abc import Sequence

from games.engine.parsing import read_sight
from games.formats import Record
from games.solvers import jobs
from hosting.cli.streams import Answer, answers, records_in, write_lines


def main(argv: Sequence[str]) -> int:
    description = "Reads one position a line from standard input, and answers each at once with a move and its reason."
    ArgumentParser("kabale tip", description=description).parse_args(argv)
    write_lines(answers(_tip, records_in("-", may_be_empty=True)))
    return 0


def _tip(record: Record) -> Answer:
    tip = jobs.tip(read_sight(record.fields))
    return {"move": tip.move, "reason": str(tip.reason), "lost": tip.lost, "undo": tip.undo}
