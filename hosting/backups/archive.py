"""The file: gzipped JSON Lines. A header; for each table its name and columns, then a list a row; and an end mark."""

import gzip
import json
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import IO, Any, NamedTuple

FORMAT, VERSION = "kabale-backup", 1
LONGEST_LINE = 16 * 1024 * 1024
_END = {"end": True}


class BackupError(Exception):
    """Its text is a sentence for the operator."""


@dataclass(frozen=True)
class Header:
    made_at: str
    migrations: list[tuple[str, str]]  # these say what the tables looked like
    secret_keys: list[str]  # those kept in the data folder, never one from the environment


class TableDump(NamedTuple):
    name: str
    columns: list[str]
    rows: Iterable[Sequence[Any]]


def write(stream: IO[bytes], header: Header, tables: Iterable[TableDump]) -> None:
    # As text, a time keeps its microseconds and its zone.
    encode = json.JSONEncoder(default=str, separators=(",", ":")).encode
    with gzip.open(stream, "wt", compresslevel=4, encoding="ascii", newline="\n") as lines:
        lines.write(encode({"format": FORMAT, "version": VERSION, **asdict(header)}) + "\n")
        for name, columns, rows in tables:
            lines.write(encode({"table": name, "columns": columns}) + "\n")
            lines.writelines(encode(row) + "\n" for row in rows)
        lines.write(encode(_END) + "\n")


class Reader:
    """Reads a row at a time. A file that is damaged or cut short is refused by the time `tables` ends."""

    def __init__(self, stream: IO[bytes]) -> None:
        self._lines = gzip.GzipFile(fileobj=stream, mode="rb")
        try:
            self._advance()
            fields = dict(self._current)
            if fields["format"] != FORMAT:
                raise ValueError
            if fields["version"] != VERSION:
                raise BackupError(f"The backup has format {fields['version']}, and this release reads {VERSION}.")
            migrations = [(app, name) for app, name in fields["migrations"]]
            self.header = Header(fields["made_at"], migrations, list(fields["secret_keys"]))
        except (_DamagedError, KeyError, TypeError, ValueError):
            raise BackupError("That is not a file from `kabale backup`.") from None

    def tables(self) -> Iterator[TableDump]:
        """Each table's rows must be used up before the next is asked for."""
        self._advance()
        while self._current != _END:
            match self._current:
                case {"table": str(name), "columns": list(columns)}:
                    yield TableDump(name, columns, self._rows())
                case _:
                    raise _DamagedError
        self._advance()  # which is when gzip compares its checksum
        if self._current is not None:
            raise _DamagedError

    def _rows(self) -> Iterator[list[Any]]:
        while isinstance(self._advance(), list):
            yield self._current

    def _advance(self) -> Any:
        try:
            self._current = json.loads(self._lines.readline(LONGEST_LINE) or "null")
        except (EOFError, gzip.BadGzipFile, RecursionError, ValueError, zlib.error):
            raise _DamagedError from None
        return self._current


class _DamagedError(BackupError):
    def __init__(self) -> None:
        super().__init__("The backup is damaged or cut short.")
