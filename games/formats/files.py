"""Finds the deals in a file, whatever form it has, and whichever way an editor, a shell or a spreadsheet saved it."""

import re
from collections.abc import Iterator
from io import BufferedReader, TextIOWrapper
from typing import TextIO

from charset_normalizer import from_bytes

from games.engine.catalog import rules_for
from games.engine.messages import InputError, _, quoted
from games.engine.parsing import read_fields
from games.formats.boards import PrintedLine, is_board_line, read_boards
from games.formats.records import LineError, Record
from games.formats.scanner import Scanner

BUFFER_SIZE = 1024 * 1024  # open a source with this, for `as_text` sees no more than its buffer
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "utf_32_le", "utf_32_be", "cp1252"]
UNKNOWN_ENCODING = _("this is not text in a known encoding: save it as UTF-8")

_LAST_CHARACTER = re.compile(rb"(?<!\0)[\xc2-\xf4][\x80-\xbf]{0,2}\Z")  # which the buffer may have cut in two

MAX_TITLE_LINES = 100

_COMMENT = re.compile(r"\s*(?:#|//|```)")
# A first deal that has lost its opening brace must not pass for a title.
_LOOKS_LIKE_JSON = re.compile(r"""["”']\s*:\s*["“'\[{]|[\]}]\s*}""")


def as_text(source: BufferedReader) -> TextIOWrapper:
    """Its start decides the encoding, so that a file is streamed and a pipe is answered at once."""
    match = from_bytes(_LAST_CHARACTER.sub(b"", source.peek()), cp_isolation=ENCODINGS).best()
    if match is None:
        raise InputError(UNKNOWN_ENCODING)
    return TextIOWrapper(source, match.encoding, "replace")


def read_records(source: TextIO, game: str | None = None) -> Iterator[Record]:
    """A board does not name its game, so it needs `game`."""
    scanner = Scanner(source)
    rules = rules_for(game) if game else None
    titles: list[tuple[int, str]] = []
    while (start := scanner.peek()) and len(titles) <= MAX_TITLE_LINES:
        line, before = scanner.line, scanner.indent
        if start == "[":
            scanner.skip()
        if start == "{" or (start == "[" and scanner.peek() in ("{", "]")):
            yield from _json_records(scanner, list_line=line if start == "[" else None)
            return
        if start == "[":
            before += start + scanner.indent
        text = before + scanner.take_line()
        if _COMMENT.match(text):
            continue
        if _LOOKS_LIKE_JSON.search(text):
            raise _not_a_deal(line, text.strip())
        if is_board_line(first := PrintedLine.read(line, text), rules):
            if rules is None:
                raise LineError(line, _("a board does not say which game it is: name the game, as in --game fan"))
            yield from read_boards(_lines(scanner, first), rules)
            return
        titles.append((line, text.strip()))
    raise _not_a_deal(*titles[0]) if titles else LineError(scanner.line, _("there is no deal here"))


def _lines(scanner: Scanner, first: PrintedLine) -> Iterator[PrintedLine]:
    yield first
    while scanner.peek():
        line, text = scanner.line, scanner.indent + scanner.take_line()
        if not _COMMENT.match(text):
            yield PrintedLine.read(line, text)


def _json_records(scanner: Scanner, list_line: int | None) -> Iterator[Record]:
    """A list is read an item at a time, like JSON Lines, so that its length costs no memory."""
    while start := scanner.peek():
        line = scanner.line
        if start == "{":
            yield from _unwrapped(line, scanner.take_json())
        elif start == ",":
            scanner.skip()
        elif start == ("]" if list_line else "["):
            scanner.skip()
            list_line = None if list_line else line
        elif not _COMMENT.match(text := scanner.take_line()):
            raise _not_a_deal(line, text)
    if list_line:
        raise LineError(list_line, _("the JSON is cut off"))


def _unwrapped(line: int, value: object) -> Iterator[Record]:
    """A deal, the deals of a player's export, or the deal inside a closed day's record."""
    fields = read_fields(value)
    attempts = fields.get("attempts")
    for item in attempts if isinstance(attempts, list) and "game" not in fields else [fields]:
        if not isinstance(item, dict):
            raise _not_a_deal(line, item)
        inner = item.get("deal")
        yield Record(line, {**inner, **item} if isinstance(inner, dict) else item)


def _not_a_deal(line: int, text: object) -> LineError:
    if isinstance(text, str) and "\0" in text:
        return LineError(line, UNKNOWN_ENCODING)
    return LineError(line, _("%(text)s is not a deal: expected a JSON object or a line of cards", text=quoted(text)))
