"""The entries of a log, which are always held in their text form."""

import re
from collections.abc import Iterable

from games.engine.messages import InputError, _, quoted

Move = str

TURN = "turn"
REDEAL = "redeal"
UNDO = "undo"
RESIGN = "resign"
REVEALS = frozenset({TURN, REDEAL})  # the moves that show hidden cards

_ENTRY = re.compile(r"turn|redeal|undo|resign|(?:h|[bftw][1-9][0-9]?)-(?:h|[bftw][1-9][0-9]?)")


def card_move(source: str, target: str) -> Move:
    return f"{source}-{target}"


def piles_of(move: Move) -> tuple[str, str]:
    """The source and target of a card move."""
    source, _dash, target = move.partition("-")
    return source, target


def is_card_move(move: Move) -> bool:
    return "-" in move


def is_move_up(move: Move) -> bool:
    """Whether it takes a card to a foundation."""
    return "-f" in move


def is_entry(text: str) -> bool:
    return bool(_ENTRY.fullmatch(text.lower()))


def read_entry(text: object) -> Move:
    if isinstance(text, str) and _ENTRY.fullmatch(entry := "".join(text.split()).lower()):
        return entry
    raise InputError(_("%(text)s is not a move: write t3-t7, h-f2, turn, redeal, undo or resign", text=quoted(text)))


def write_log(entries: Iterable[Move]) -> str:
    return " ".join(entries)


def read_log(text: str) -> list[Move]:
    return text.split()
