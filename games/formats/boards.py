"""Boards as other patience programs print them: a pile a line, bottom card first, or a pile a column, from the top."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, pairwise

from games.engine.cards import PACK, SUIT_SYMBOLS, Card, find_card
from games.engine.deal import Deal, Shuffler
from games.engine.messages import InputError, _
from games.engine.moves import is_entry
from games.engine.parsing import read_card
from games.engine.rules.base import Rules
from games.formats.records import LineError, Record, check_at_start, find_rank, read_rank

_LABEL = re.compile(r"""[\s"'>*•-]*+(?:([^\W\d]*+)[ #]*+\d*+\s*+:|\d{1,2}[.)]\s|[\[(] *\d{1,2} *[\])]:?(?=\s*\w))""")
_BULLET = re.compile(r"""(?:[\s"']*(?:[>*•]|-(?!-)))*""")
_CELL_ENDS = "\t,;|"
_LETTER = rf"""[^\s\u200b{_CELL_ENDS}"'“”‘’\[\]()]"""
_CARD_APART = rf"(?:10|Kn|[2-9TJQKAED]) +(?:[CDHS]|[{SUIT_SYMBOLS}♧♢♡♤])(?!{_LETTER})"
_WORD = re.compile(rf"(?i){_CARD_APART}|{_LETTER}+")
_UNSEEN = re.compile(r"\x1b\[[0-9;]*m|[\ufeff\ufe0e\ufe0f\x1a\x1e]")

_SUIT_AND_HEIGHT = re.compile(r"(?i)([CDHS])\W(\w+)")  # H-A, or H-0 for none
_FOUNDATION_LABELS = ("foundations", "founds")
_BOUQUET_LABELS = ("freecells", "fc", "bouquet", "reserve", "buket")


@dataclass(frozen=True, slots=True)
class PrintedLine:
    """A line of a board: its label, its words, and where they stand."""

    number: int
    text: str
    label: str  # as in `Foundations:` or `t3:`
    words: list[str]
    spans: list[tuple[int, int]]

    @classmethod
    def read(cls, number: int, text: str) -> "PrintedLine":
        text = unicodedata.normalize("NFKC", _UNSEEN.sub("", text))
        label = _LABEL.match(text)
        before = label or _BULLET.match(text)
        found = [word for word in _WORD.finditer(text, before.end() if before else 0) if word[0].strip("-=_:")]
        if len(found) > 1 and found[0][0].isdecimal() and all(find_card(word[0]) for word in found[1:]):
            del found[0]  # the number of the pile
        name = (label[1] or "").lower() if label else ""
        return cls(number, text, name, [word[0] for word in found], [word.span() for word in found])

    @property
    def mostly_cards(self) -> bool:
        return 2 * sum(find_card(word) is not None for word in self.words) > len(self.words)

    @property
    def ranks(self) -> list[str]:
        """Its words where none has a suit. There, `7 D` is a seven and a Danish queen."""
        return [part for word in self.words for part in word.split()]

    @property
    def only_ranks(self) -> bool:
        return all(map(find_rank, self.ranks)) and not all(map(find_card, self.words))

    def places_under(self, above: "PrintedLine") -> list[int] | None:
        """Under which word of `above` each of its words stands, or None if it has gaps that do not line up."""
        if any(end in self.text.strip() for end in _CELL_ENDS):
            cells = above._cells()
            places = [cells.index(cell) for cell in self._cells() if cell in cells]
        else:
            places = [
                place
                for start, end in self.spans
                for place, span in enumerate(above.spans)
                if start == span[0] or end == span[1]
            ]
        if len(set(places)) == len(places) == len(self.words):
            return places
        gaps = {self.text[left[1] : right[0]] for left, right in pairwise(self.spans)}
        has_gap = len(gaps) > 1 and max(map(len, gaps)) > min(map(len, gaps)) + 1
        return None if has_gap else list(range(len(self.words)))

    def _cells(self) -> list[int]:
        return [sum(self.text.count(end, 0, start) for end in _CELL_ENDS) for start, _end in self.spans]


def is_board_line(line: PrintedLine, rules: Rules | None) -> bool:
    if line.label in _FOUNDATION_LABELS or line.mostly_cards:
        return True
    # Numbers above the columns of a board repeat none, as a stock does.
    return line.only_ranks and (bool(rules and not rules.suits_matter) or len(set(line.ranks)) < len(line.ranks))


def read_boards(lines: Iterable[PrintedLine], rules: Rules) -> Iterator[Record]:
    """A board ends when it has its cards. Its moves may follow, and a title before the next."""
    board = None
    for line in lines:
        if board and board.is_full and is_board_line(line, rules) and not board.goes_on(line):
            yield board.record()
            board = None
        board = board or _PrintedBoard(line.number, rules)
        try:
            board.add(line)
        except InputError as error:
            raise LineError(line.number, error.message) from None
    if board:
        yield board.record()


class _PrintedBoard:
    def __init__(self, line: int, rules: Rules) -> None:
        self.line, self.rules, self.sample = line, rules, _sample(rules)
        self.rows: list[tuple[PrintedLine, list[Card]]] = []
        self.bouquet: list[Card] = []
        self.ranks: list[str] = []
        self.moves: list[str] = []

    @property
    def cards(self) -> list[Card]:
        return [*chain.from_iterable(cards for _line, cards in self.rows), *self.bouquet]

    @property
    def is_full(self) -> bool:
        size = sum(map(len, self.sample.fans)) + len(self.sample.bouquet) + len(self.sample.stock)
        return sum(len(cards) for _line, cards in self.rows) + len(self.bouquet) + len(self.ranks) >= size

    def goes_on(self, line: PrintedLine) -> bool:
        """A larger game's board is read to its end, so that no card of it is called missing."""
        unseen = set(PACK).difference(self.cards)
        if self.ranks or not line.words or not unseen.issuperset(map(find_card, line.words)):
            return False
        try:
            self.record().deal(self.rules.slug)
        except InputError:
            return True
        return False

    def add(self, line: PrintedLine) -> None:
        if line.label in _FOUNDATION_LABELS:
            check_at_start(_foundation_cards(line.words), self.rules)
        elif line.label == "moves" or (line.words and is_entry(line.words[0])):
            self.moves += line.words
        elif not line.words or (self.is_full and not self.goes_on(line)):
            return
        elif self.ranks or (not self.rules.suits_matter and not self.rows and line.only_ranks):
            self.ranks += [str(read_rank(word)) for word in line.ranks]
        else:
            cards = [read_card(word) for word in line.words]
            if line.label not in _BOUQUET_LABELS and len(cards) != len(self.sample.bouquet):
                self.rows.append((line, cards))
            elif self.sample.bouquet:
                self.bouquet += cards
            else:
                raise InputError(_("this game has no free cells"))

    def record(self) -> Record:
        piles = [cards for _line, cards in self.rows]
        stock = self.ranks or list(chain(*piles))
        fans = self.sample.fans
        square = bool(fans) and len(fans) == len(fans[0])
        if fans and not square and len(piles) == len(fans[0]) and len(piles[0]) == len(fans):
            piles = self._columns()
        return Record(self.line, {"fans": piles, "bouquet": self.bouquet, "stock": stock, "moves": self.moves}, square)

    def _columns(self) -> list[list[Card]]:
        columns: list[list[Card]] = [[] for _column in range(max(len(cards) for _line, cards in self.rows))]
        above = self.rows[0][0]
        for line, cards in self.rows:
            if len(cards) == len(columns):
                above = line
            places = range(len(cards)) if line is above else line.places_under(above)
            if places is None:
                raise LineError(line.number, _("put each card right under its column, or write one pile a line"))
            for place, card in zip(places, cards, strict=True):
                columns[place].append(card)
        return columns


@cache
def _sample(rules: Rules) -> Deal:
    return rules.shuffle(Shuffler(""))


def _foundation_cards(words: list[str]) -> Iterator[Card]:
    for word in words:
        pair = _SUIT_AND_HEIGHT.fullmatch(word)
        if not (pair and pair[2] == "0"):
            yield read_card(pair[2] + pair[1] if pair else word)
