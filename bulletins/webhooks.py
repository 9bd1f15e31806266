"""Slack, Teams and Discord, through Apprise.

Apprise is never given a pasted address, whose query could name a file or another host. It gets the parts that a pattern
has picked out.
"""

import logging
import re
import sys
from collections.abc import Sequence
from enum import Enum, auto
from typing import TYPE_CHECKING, Any
from urllib.parse import parse_qsl

from urllib3.exceptions import MaxRetryError

if TYPE_CHECKING:
    from apprise import NotifyBase

LONGEST_ADDRESS = 600
CONNECT_SECONDS, READ_SECONDS = 4, 15

_PATTERNS = {
    "Slack": r"hooks\.slack\.com/services/(?P<token_a>[A-Z0-9]+)/(?P<token_b>[A-Z0-9]+)/(?P<token_c>[A-Za-z0-9]+)/?",
    "Discord": (
        r"(?:canary\.|ptb\.)?discord(?:app)?\.com/api/(?:v\d+/)?webhooks/(?P<webhook_id>\d+)/(?P<webhook_token>[\w-]+)/?"
        r"(?:\?thread_id=(?P<thread>\d+))?"
    ),
    "Teams": (
        r"(?P<host>(?:[a-z0-9-]+\.)+(?:logic\.azure\.com|environment\.api\.powerplatform\.com))(?::443)?"
        r"(?P<power_automate>/powerautomate/automations/direct(?:/cu/(?P<routing_id>\d+))?)?"
        r"/workflows/(?P<workflow>[\w-]+)/triggers/manual/paths/invoke/?\?(?P<query>[\w=&%/.-]+)"
    ),
}
# Look-alikes of the signs with which these services mention, link and format. They have no escape in common.
_HARMLESS = str.maketrans("@<>[]*~`|#\\", "＠‹›［］∗∼ˋ¦＃∖")


class Outcome(Enum):
    TAKEN = auto()
    NOT_TAKEN = auto()
    UNKNOWN = auto()  # the message left, and no answer came


def service_of(address: str) -> str | None:
    return found[0] if (found := _read(address)) else None


def _read(address: str) -> tuple[str, dict[str, Any]] | None:
    for service, pattern in _PATTERNS.items():
        if len(address) <= LONGEST_ADDRESS and (match := re.fullmatch(f"https://{pattern}", address, re.ASCII)):
            parts = match.groupdict()
            if service != "Teams":
                return service, parts
            query = dict(parse_qsl(parts.pop("query")))
            if re.fullmatch(r"[\w-]+", query.get("sig", ""), re.ASCII):
                return service, parts | {"signature": query["sig"], "version": query.get("api-version")}
    return None


def as_text(name: str) -> str:
    """What a player has typed, so that it mentions nobody and no chat makes a link or bold type of it."""
    harmless = re.sub(r"(?<![^\W_])_|_(?![^\W_])", "＿", name.translate(_HARMLESS))
    return re.sub(r"(?<=\w)\.(?=\w\w)", "․", harmless).replace("://", ":∕∕")


def send(address: str, lines: Sequence[str], link: str) -> Outcome:
    """One try. Each name in the lines must have been through `as_text`."""
    notifier, witness = _notifier(address), _Witness()
    # Apprise answers only yes or no, but it logs each failure while the exception is being handled.
    notifier.logger = logging.Logger("apprise", logging.WARNING)
    notifier.logger.addHandler(witness)
    # A card in Teams ignores a single line break and a bare link.
    is_card = service_of(address) == "Teams"
    if notifier.notify(body="\n\n".join([*lines, f"[{link}]({link})"]) if is_card else "\n".join([*lines, link])):
        return Outcome.TAKEN
    return Outcome.UNKNOWN if witness.may_have_arrived else Outcome.NOT_TAKEN


class _Witness(logging.Handler):
    may_have_arrived = False

    def emit(self, record: logging.LogRecord) -> None:
        if isinstance(error := sys.exception(), OSError):
            never_connected = any(isinstance(cause, MaxRetryError) for cause in error.args)
            self.may_have_arrived |= not never_connected


def _notifier(address: str) -> "NotifyBase":
    # Only the worker sends, and loading Apprise would slow every other process's start.
    from apprise.plugins.discord import NotifyDiscord
    from apprise.plugins.slack import NotifySlack
    from apprise.plugins.workflows import NotifyWorkflows

    found = _read(address)
    assert found, "only an address that has been checked is stored"
    service, parts = found
    parts |= {"include_image": False, "redirect": False, "cto": CONNECT_SECONDS, "rto": READ_SECONDS}
    if service == "Slack":
        return NotifySlack(include_footer=False, **parts)
    if service == "Discord":
        return NotifyDiscord(avatar=False, **parts)
    return NotifyWorkflows(**parts)
