"""Log lines that hold no seed, hidden card, token or password.

An address may hold a token, so a request is known by its route's pattern. An exception's text may quote any value, so
it is kept only for our own kinds and those that speak of code or of connections, and then without what looks secret.
The traceback's lines are always kept.
"""

import json
import logging
import re
import traceback
from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Any

from celery.utils.serialization import UnpickleableExceptionWrapper
from django.db import InterfaceError, InternalError, OperationalError

from kabale import PACKAGES

_READ_ONLY = "25006"  # PostgreSQL's code
_PLAIN_SPOKEN = re.compile(
    r"(Attribute|Import|ModuleNotFound|Name|Type|OS|Connection|Timeout|Operational|Interface|TemplateSyntax)Error"
    r"|RuntimeError|CommandError|ImproperlyConfigured|TemplateDoesNotExist"
)
_SECRETS = re.compile(
    r"(?<=://)[^/\s@]*:[^/\s@]*(?=@)"  # a password in an address
    r"|(?<![\w-])(?=[A-Za-z_-]*\d)[\w-]{32,}"  # a seed, a key or a token
    r"|(?:\b[A2-9TJQK][CDHS]\b\W{0,6}){2,}"  # a run of cards
)
# In an exception even one card may be a hidden one, and what we put in quotation marks is somebody's own text.
_QUOTED = re.compile(r"\b(?:10|[A2-9TJQK])(?:[CDHS]\b|[♣♦♥♠])|(?<=“).*(?=”)")


def route_of(request: Any) -> str:
    match = getattr(request, "resolver_match", None)
    return f"/{match.route}" if match else "(no route)"


def is_outage(error: BaseException | None) -> bool:
    """Whether the database is out of reach, too busy, full or read-only: no fault of the code that met it."""
    if isinstance(error, InternalError):
        return getattr(error.__cause__, "sqlstate", "") == _READ_ONLY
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
    if error := record.exc_info and record.exc_info[1]:  # Celery quotes the exception that stops it
        message = message.replace(repr(error), type(error).__name__)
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
    if isinstance(error, UnpickleableExceptionWrapper):  # what Celery makes of a task's RefusalError
        error = error.restore()
    yield type(error).__name__
    if any(map(_speaks_plainly, type(error).__mro__)) and (text := str(error).partition("\n")[0]):
        yield ": " + _QUOTED.sub("…", _SECRETS.sub("…", text))
    yield "\n"


def _speaks_plainly(kind: type) -> bool:
    return kind.__module__.partition(".")[0] in PACKAGES or bool(_PLAIN_SPOKEN.fullmatch(kind.__name__))
