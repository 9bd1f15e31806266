"""Boards as other patience programs print them: a pile a line, bottom card first."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from games.engine.cards import SUIT_SYMBOLS, Card, find_card
from games.engine.messages import InputError, _
from games.engine.moves import is_entry
from games.engine.position import is_foundation
from games.engine.reading import read_card
from games.engine.rules.base import Rules
from games.engine.shuffle import Shuffler
from games.reading.records import LineError, Record

_LABEL = re.compile(r"""[\s"'>*•-]*(?:([^\W\d]*)[ #]*\d*\s*:|\d{1,2}[.)]\s)?""")
_SEPARATORS = re.compile(r"""[\s,;|"'“”‘’\[\]()\ufeff\u200b\ufe0e\ufe0f]+""")
_SPACE_IN_A_CARD = re.compile(rf"(?i)\b(10|Kn|[2-9TJQKAED]) +(?=[CDHS](?![\w-])|[{SUIT_SYMBOLS}♧♢♡♤])")
_COLOUR_CODE = re.compile(r"\x1b\[[0-9;]*m")
_SUIT_AND_HEIGHT = re.compile(r"(?i)([CDHS])\W(\w+)")  # H-A, or H-0 for none
_FOUNDATION_LABELS = ("foundations", "founds")
_BOUQUET_LABELS = ("freecells", "fc", "bouquet", "reserve", "buket")


@dataclass
class _Board:
    line: int
    piles: list[list[Card]] = field(default_factory=list)
    bouquet: list[Card] = field(default_factory=list)
    moves: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return sum(map(len, self.piles)) + len(self.bouquet)

    def record(self) -> Record:
        stock = [card for pile in self.piles for card in pile]
        return Record(self.line, {"fans": self.piles, "bouquet": self.bouquet, "stock": stock, "moves": self.moves})


def is_board_line(text: str) -> bool:
    label, words = _split(text)
    return label in _FOUNDATION_LABELS or _mostly_cards(words)


def read_boards(lines: Iterable[tuple[int, str]], rules: Rules) -> Iterator[Record]:
    """A board ends when it has its cards. Its moves may follow, and a title before the next."""
    sample = rules.shuffle(Shuffler(""))
    size = sum(map(len, sample.fans)) + len(sample.bouquet) + len(sample.stock)
    starters = [card for name, pile in rules.opening(sample).piles.items() if is_foundation(name) for card in pile]
    board = None
    for line, text in lines:
        label, words = _split(text)
        if board is not None and len(board) >= size and is_board_line(text):
            yield board.record()
            board = None
        board = _Board(line) if board is None else board
        try:
            if label in _FOUNDATION_LABELS:
                _check_foundations(words, starters)
            elif label == "moves" or (words and is_entry(words[0])):
                board.moves += words
            elif len(board) < size and (cards := [read_card(word) for word in words if word.strip("-=_:")]):
                in_bouquet = label in _BOUQUET_LABELS or len(cards) == len(sample.bouquet)
                if in_bouquet and not sample.bouquet:
                    raise InputError(_("this game has no free cells"))
                board.bouquet.extend(cards) if in_bouquet else board.piles.append(cards)
        except InputError as error:
            raise LineError(line, error.message) from None
    if board is not None:
        yield board.record()


def _split(text: str) -> tuple[str, list[str]]:
    """A line's label, as in `Foundations:` or `t3:`, and its other words."""
    text = unicodedata.normalize("NFKC", _COLOUR_CODE.sub("", text))
    label = _LABEL.match(text)
    rest = _SPACE_IN_A_CARD.sub(r"\1", text[label.end() if label else 0 :])
    return (label[1] or "" if label else "").lower(), [word for word in _SEPARATORS.split(rest) if word]


def _mostly_cards(words: list[str]) -> bool:
    return 2 * sum(find_card(word) is not None for word in words) > len(words)


def _check_foundations(words: list[str], starters: list[Card]) -> None:
    for word in words:
        pair = _SUIT_AND_HEIGHT.fullmatch(word)
        if pair and pair[2] == "0":
            continue
        card = read_card(pair[2] + pair[1] if pair else word)
        if all(card.rank != starter.rank for starter in starters):
            raise InputError(_("%(card)s is on a foundation: give the deal as it lies at the start", card=card))
