"""Takes lines and JSON values off the front of a text, and holds no more of it than the one at hand."""

import json
import re
from math import isfinite
from typing import TextIO

from games.engine.messages import _, quoted
from games.formats.records import LineError

CHUNK = 64 * 1024
MAX_LINE = 64 * 1024
MAX_VALUE = 256 * 1024 * 1024  # a player's export is one value
MAX_NESTING = 32

# Byte order marks stand inside files that were joined.
_BLANK = re.compile(r"[\s\ufeff\u200b\x1a\x1e]*")


def _finite(text: str) -> float:
    if not isfinite(number := float(text)):
        raise ValueError(text)
    return number


_JSON = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)


def _nests_deeper(value: object, levels: int) -> bool:
    if not isinstance(value, (dict, list)):
        return False
    parts = value.values() if isinstance(value, dict) else value
    return not levels or any(_nests_deeper(part, levels - 1) for part in parts)


class Scanner:
    def __init__(self, source: TextIO) -> None:
        self._source, self._text, self._at = source, "", 0
        self.line = 1
        self.indent = ""  # the blanks that `peek` has passed on this line

    def peek(self) -> str:
        """The next character that is not blank, or nothing at the end."""
        while True:
            blank = _BLANK.match(self._text, self._at)
            passed = blank[0] if blank else ""
            indent = (self.indent + passed).rpartition("\n")[2][:MAX_LINE]
            self._advance(self._at + len(passed))
            self.indent = indent
            if self._at < len(self._text) or not self._read():
                return self._text[self._at : self._at + 1]

    def skip(self) -> None:
        self._advance(self._at + 1)

    def take_line(self) -> str:
        while (end := self._text.find("\n", self._at)) < 0 and len(self._text) - self._at <= MAX_LINE:
            if not self._read():
                break
        end = len(self._text) if end < 0 else end
        if end - self._at > MAX_LINE:
            raise LineError(self.line, _("this is neither JSON nor a line of cards"))
        line = self._text[self._at : end]
        self._advance(end)
        return line

    def take_json(self) -> object:
        while True:
            try:
                value, end = _JSON.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                self._read_on_or_refuse(error)
            except RecursionError:
                raise self._too_deep() from None
            except ValueError:
                raise LineError(self.line, _("the JSON holds a number that is too large")) from None
            else:
                brackets = sum(self._text.count(bracket, self._at, end) for bracket in "[{")
                if brackets > MAX_NESTING and _nests_deeper(value, MAX_NESTING):
                    raise self._too_deep()
                self._advance(end)
                return value

    def _too_deep(self) -> LineError:
        return LineError(self.line, _("the JSON is nested too deeply"))

    def _read_on_or_refuse(self, error: json.JSONDecodeError) -> None:
        rest, newline, _later = self._text[error.pos :].partition("\n")
        held = len(self._text) - self._at
        if held > MAX_VALUE:
            raise LineError(self.line, _("one JSON value may hold at most 256 MB"))
        # An error on a line that is not yet whole may only mean that more is to come.
        if not newline and self._read(held):
            return
        if not newline and (not rest.strip() or error.msg.startswith("Unterminated")):
            raise LineError(self.line, _("the JSON is cut off"))
        lines_on = self._text.count("\n", self._at, error.pos)
        if lines_on and error.colno == 1 and rest.startswith("{"):
            raise LineError(self.line, _("the JSON is cut off"))
        raise LineError(self.line + lines_on, _("the JSON is broken at %(text)s", text=quoted(rest)))

    def _read(self, at_least: int = 1) -> bool:
        """A line at a time, so that a pipe is answered at once; more within a long value, which is parsed anew."""
        parts = []
        while at_least > 0 and (part := self._source.readline(CHUNK)):
            parts.append(part)
            at_least -= len(part)
        if parts:
            self._text, self._at = "".join([self._text[self._at :], *parts]), 0
        return bool(parts)

    def _advance(self, to: int) -> None:
        self.line += self._text.count("\n", self._at, to)
        self._at, self.indent = to, ""
