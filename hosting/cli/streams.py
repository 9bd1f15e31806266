"""What the commands that turn a file into JSON Lines share: their arguments, cores, order and progress."""

import json
import sys
import time
import traceback
from argparse import ArgumentParser, ArgumentTypeError
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from io import BufferedReader, FileIO
from typing import Any, cast

from games.engine.catalog import GAMES
from games.engine.messages import InputError, Message
from games.formats import LineError, Record, read_records
from games.formats.files import BUFFER_SIZE, as_text
from kabale.child_processes import WORKER_DIED, process_pool

Answer = dict[str, Any]
Question = Callable[[Record], Answer]

FAILED = 3  # Python's own status for a crash is 1, which says “illegal log”
MOST_JOBS = 256
PROGRESS_SECONDS = 0.5


def whole_number(lowest: int, highest: int) -> Callable[[str], int]:
    def read(text: str) -> int:
        if not (text.isdecimal() and len(text) < 20 and lowest <= int(text) <= highest):
            raise ArgumentTypeError(f"must be a whole number from {lowest} to {highest:,}")
        return int(text)

    return read


def file_parser(command: str, description: str) -> ArgumentParser:
    parser = ArgumentParser(f"kabale {command}", description=description)
    parser.add_argument("file", metavar="FILE", help="JSON Lines, JSON, an export or a board; - is standard input")
    parser.add_argument("--game", type=str.lower, choices=GAMES, help="the game of deals that name none, as boards")
    parser.add_argument("--jobs", type=whole_number(1, MOST_JOBS), default=1, metavar="N", help="use N cores")
    return parser


def records_in(name: str, game: str | None = None, *, may_be_empty: bool = False) -> Iterator[Record]:
    try:
        raw = cast(BufferedReader, sys.stdin.buffer).raw if name == "-" else FileIO(name)
        with BufferedReader(raw, BUFFER_SIZE) as source:
            if not may_be_empty or source.peek(1):
                yield from read_records(as_text(source), game)
    except OSError as error:
        raise InputError(Message("cannot read %(name)s: %(why)s", {"name": name, "why": error.strerror})) from None


def answers(question: Question, records: Iterable[Record], jobs: int = 1, batch: int = 1) -> Iterator[Answer]:
    """In the order of `records`. Bad input stops it, after the answers to all that came before."""
    if jobs == 1:
        yield from (_answer(question, record) for record in records)
        return
    with process_pool(jobs) as pool:
        pending: deque[Future[list[Answer | Message]]] = deque()
        for some in _batches(records, batch):
            pending.append(pool.schedule(_answer_batch, (question, some)))
            # Enough waits to keep the cores busy behind one slow deal, and no more: memory stays flat.
            while pending and (len(pending) > 32 * jobs or pending[0].done()):
                yield from _raising(pending.popleft().result())
        for future in pending:
            yield from _raising(future.result())


@contextmanager
def _plain_failures() -> Iterator[None]:
    try:
        yield
    except (InputError, BrokenPipeError):
        raise
    except Exception as error:
        if isinstance(error, MemoryError):
            cause = "it ran out of memory"
        elif isinstance(error, WORKER_DIED):
            cause = "a worker process was killed, perhaps for lack of memory"
        elif isinstance(error, OSError):
            cause = error.strerror or str(error)
        else:
            traceback.print_exc()
            cause = "an unexpected error"
        print(f"kabale: stopped before the end: {cause}", file=sys.stderr)
        raise SystemExit(FAILED) from None


@_plain_failures()
def write_lines(lines: Iterable[Answer], *, flush: bool = True) -> None:
    """With a count on standard error, if that is a terminal and the lines go elsewhere."""
    watched = sys.stderr.isatty() and not sys.stdout.isatty()
    due, shown = time.monotonic() + PROGRESS_SECONDS, False
    try:
        for count, line in enumerate(lines, 1):
            print(json.dumps(line), flush=flush)
            if watched and time.monotonic() >= due:
                print(f"\r{count:,} done", end="", file=sys.stderr, flush=True)
                due, shown = time.monotonic() + PROGRESS_SECONDS, True
        sys.stdout.flush()
    finally:
        if shown:
            print("\r\033[K", end="", file=sys.stderr, flush=True)


def _answer(question: Question, record: Record) -> Answer:
    try:
        return question(record)
    except InputError as error:
        raise LineError(record.line, error.message) from None


# Between processes, bad input travels as its message, in its place among the others.
def _batches(records: Iterable[Record], size: int) -> Iterator[list[Record | Message]]:
    batch: list[Record | Message] = []
    try:
        for record in records:
            batch.append(record)
            if len(batch) == size:
                yield batch
                batch = []
    except InputError as error:
        batch.append(error.message)
    yield batch


def _answer_batch(question: Question, batch: list[Record | Message]) -> list[Answer | Message]:
    results: list[Answer | Message] = []
    try:
        for record in batch:
            results.append(record if isinstance(record, Message) else _answer(question, record))
    except InputError as error:
        results.append(error.message)
    return results


def _raising(results: list[Answer | Message]) -> Iterator[Answer]:
    for result in results:
        if isinstance(result, Message):
            raise InputError(result)
        yield result
