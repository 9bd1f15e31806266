"""Boards as other patience programs print them: a pile a line, bottom card first, or a pile a column, from the top."""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain

from games.engine.cards import PACK, Card, find_card
from games.engine.deal import Deal
from games.engine.messages import InputError, _
from games.engine.moves import is_entry
from games.engine.parsing import read_card
from games.engine.rules.base import Rules
from games.engine.shuffle import Shuffler
from games.formats.lines import Line
from games.formats.ranks import read_rank
from games.formats.records import LineError, Record, check_at_start

_SUIT_AND_HEIGHT = re.compile(r"(?i)([CDHS])\W(\w+)")  # H-A, or H-0 for none
_FOUNDATION_LABELS = ("foundations", "founds")
_BOUQUET_LABELS = ("freecells", "fc", "bouquet", "reserve", "buket")


def is_board_line(line: Line, rules: Rules | None) -> bool:
    if line.label in _FOUNDATION_LABELS or line.mostly_cards:
        return True
    # Numbers above the columns of a board repeat none, as a stock does.
    return line.only_ranks and (bool(rules and rules.stock) or len(set(line.ranks)) < len(line.ranks))


def read_boards(lines: Iterable[Line], rules: Rules) -> Iterator[Record]:
    """A board ends when it has its cards. Its moves may follow, and a title before the next."""
    board = None
    for line in lines:
        if board and board.is_full and is_board_line(line, rules) and not board.goes_on(line):
            yield board.record()
            board = None
        board = board or _Board(line.number, rules)
        try:
            board.add(line)
        except InputError as error:
            raise LineError(line.number, error.message) from None
    if board:
        yield board.record()


class _Board:
    def __init__(self, line: int, rules: Rules) -> None:
        self.line, self.rules, self.sample = line, rules, _sample(rules)
        self.rows: list[tuple[Line, list[Card]]] = []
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

    def goes_on(self, line: Line) -> bool:
        """A larger game's board is read to its end, so that no card of it is called missing."""
        unseen = set(PACK).difference(self.cards)
        if self.ranks or not line.words or not unseen.issuperset(map(find_card, line.words)):
            return False
        try:
            self.record().deal(self.rules.slug)
        except InputError:
            return True
        return False

    def add(self, line: Line) -> None:
        if line.label in _FOUNDATION_LABELS:
            check_at_start(_foundation_cards(line.words), self.rules)
        elif line.label == "moves" or (line.words and is_entry(line.words[0])):
            self.moves += line.words
        elif not line.words or (self.is_full and not self.goes_on(line)):
            return
        elif self.ranks or (self.rules.stock and not self.rows and line.only_ranks):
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
