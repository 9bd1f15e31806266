"""Log lines that hold no seed, hidden card, token or password.

An address may hold a token, so a request is known by its route's pattern. An exception's text may quote any value, so
it is kept only for kinds that speak of code or of connections; the traceback's lines are always kept.
"""

import json
import logging
import re
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from django.db import InterfaceError, OperationalError

_PLAIN_SPOKEN = re.compile(
    r"(Attribute|Import|ModuleNotFound|Name|Type|OS|Connection|Timeout|Operational|Interface|TemplateSyntax)Error"
    r"|ImproperlyConfigured|TemplateDoesNotExist"
)
_SECRETS = re.compile(
    r"(?<=://)[^/\s@]*:[^/\s@]*(?=@)"  # a password in an address
    r"|(?<![\w-])(?=[A-Za-z_-]*\d)[\w-]{32,}"  # a seed, a key or a token
    r"|(?:\b[A2-9TJQK][CDHS]\b\W{0,6}){2,}"  # a run of cards
)


def route_of(request: Any) -> str:
    match = getattr(request, "resolver_match", None)
    return f"/{match.route}" if match else "(no route)"


def is_outage(error: BaseException | None) -> bool:
    """Whether the database is out of reach or too busy, which is no fault of the code that met it."""
    if not isinstance(error, OperationalError | InterfaceError):
        return False
    # SQLite counts a wrong query among its operational errors too.
    return getattr(error.__cause__, "sqlite_errorname", "") != "SQLITE_ERROR"


class NewsFilter(logging.Filter):
    """Drops Django's line for a 503: an outage is logged once, where it is met, and not for each request."""

    def filter(self, record: logging.LogRecord) -> bool:
        error = record.exc_info[1] if record.exc_info else None
        return record.name != "django.request" or not (getattr(record, "status_code", 0) == 503 or is_outage(error))


class DiscreetFormatter(logging.Formatter):
    """`extra={"fields": {...}}` adds keys to a line."""

    def __init__(self, as_json: bool) -> None:
        super().__init__()
        self.as_json = as_json

    def format(self, record: logging.LogRecord) -> str:
        time = datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds")
        message, fields = _message(record), getattr(record, "fields", {})
        error = record.exc_info[1] if record.exc_info else None
        trace = {"exception": "".join(_describe(error)).rstrip()} if error else {}
        if self.as_json:
            line = {"time": time, "level": record.levelname.lower(), "logger": record.name, "process": record.process}
            return json.dumps({**line, "message": message, **fields, **trace}, default=str)
        words = [time, record.levelname, message, *(f"{name}={value}" for name, value in fields.items())]
        return "\n".join([" ".join(words), *trace.values()])


def _message(record: logging.LogRecord) -> str:
    data = getattr(record, "data", None)
    if record.name.startswith("celery.") and isinstance(data, dict) and "name" in data:
        return f"Task {data['name']} {data.get('description', 'will be tried again')}"
    message = record.getMessage()
    if path := getattr(getattr(record, "request", None), "path", None):
        # Django quotes the path with its unusual characters escaped, and sometimes the page that led there.
        message = re.sub(r"\w+://\S+", "(an address)", message)
        for quoted in {path, path.encode("unicode_escape").decode()}:
            message = message.replace(quoted, "\0")
        message = message.replace("\0", route_of(record.__dict__["request"]))
    return _SECRETS.sub("…", message)


def _describe(error: BaseException, depth: int = 0) -> Iterator[str]:
    cause = error.__cause__ or (None if error.__suppress_context__ else error.__context__)
    if cause and depth < 5:
        yield from _describe(cause, depth + 1)
        yield "That led to:\n"
    yield from traceback.format_tb(error.__traceback__)
    # A child process's part of the traceback comes as a note.
    yield from (note for note in getattr(error, "__notes__", ()) if note.startswith('  File "'))
    yield type(error).__name__
    if any(_PLAIN_SPOKEN.fullmatch(kind.__name__) for kind in type(error).__mro__):
        yield ": " + _SECRETS.sub("…", str(error).partition("\n")[0])
    yield "\n"
