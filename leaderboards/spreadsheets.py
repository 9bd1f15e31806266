"""A league's results as a CSV file."""

import csv
import unicodedata
from collections.abc import Iterable
from io import TextIOWrapper
from tempfile import SpooledTemporaryFile
from typing import IO, Literal

from leaderboards.services.league_results import Line

Separator = Literal["comma", "semicolon", "tab"]

# Excel splits UTF-8 at its own country's separator, but UTF-16 at tabs in every country.
_FORMATS = {"comma": (",", "utf-8-sig"), "semicolon": (";", "utf-8-sig"), "tab": ("\t", "utf-16")}
_COLUMNS = ("day", "game", "player", "rank", "score", "moves", "points")
_MOST_BYTES_IN_MEMORY = 1024 * 1024


def as_csv(lines: Iterable[Line], separator: Separator) -> IO[bytes]:
    delimiter, encoding = _FORMATS[separator]
    file = SpooledTemporaryFile(_MOST_BYTES_IN_MEMORY)  # noqa: SIM115, as the reply closes it
    text = TextIOWrapper(file, encoding, newline="")
    writer = csv.writer(text, delimiter=delimiter)
    writer.writerow(_COLUMNS)
    for line in lines:
        writer.writerow(
            [line.day, line.game, as_text(line.player), line.rank, line.score.net, line.score.moves, line.points]
        )
    text.detach().seek(0)
    return file


def as_text(name: str) -> str:
    """An apostrophe keeps a spreadsheet from reading it as a formula, a number or a date."""
    return name if unicodedata.normalize("NFKC", name)[:1].isalpha() else f"'{name}"
