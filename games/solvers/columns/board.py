"""A column game's positions as small values, and the steps between them that are worth trying.

A card is its place in the pack, a set of cards a bit mask, and a column the bytes of its cards.
"""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import pairwise, product

from games.engine.cards import KING, PACK
from games.engine.catalog import GAMES
from games.engine.position import Position
from games.engine.rules.columns import ColumnRules

NUMBERS = {card: number for number, card in enumerate(PACK)}
UP, GAP = -1, -2  # where a card can go, besides on another card
REMEMBERED = 4096

# The columns in sorted order, since their order changes nothing; the bouquet; the cards that are due to go up next.
State = tuple[tuple[bytes, ...], int, int]
Shift = tuple[int, int]  # one card, and where it goes
Step = tuple[Shift, ...]

_RANK = [card.rank for card in PACK]
_OF_RANK = [[card for card, its in enumerate(_RANK) if its == rank] for rank in range(KING + 1)]

# The weights of `burden`, tuned for the fewest steps of search on Flower Garden.
CARD = 44  # in a column, less the square of the column's length: a few long columns leave room for empty ones
EMPTY_COLUMN = -10
IN_BOUQUET = -12
STRAY = 12  # on a card that it could not be moved to
RANK_ABOVE_BURIED = 2  # for each rank that a card is above the lowest one under it
ON_READY_CARD = 7
_LONGEST_THAT_GAINS = 16


def cards_left(state: State) -> int:
    return sum(map(len, state[0])) + state[1].bit_count()


def cards_in(mask: int) -> Iterator[int]:
    while mask:
        yield (card := mask.bit_length() - 1)
        mask ^= 1 << card


class ColumnBoard:
    def __init__(self, rules: ColumnRules) -> None:
        self.rules = rules
        self.height = [rules.foundations[rules.homes[card]].index(card) for card in PACK]
        self._parent_rank = [0, *(rules.parent_rank(rank) or 0 for rank in range(1, KING + 1))]
        self._follower = [0] * len(PACK)
        for order in rules.orders:
            for card, follower in pairwise(order):
                self._follower[NUMBERS[card]] = 1 << NUMBERS[follower]
        self.ready = lru_cache(REMEMBERED)(self._ready)
        self.safe = lru_cache(REMEMBERED)(self._safe)
        self.strays = lru_cache(REMEMBERED)(self._strays)

    def state_of(self, position: Position) -> State:
        rules, piles = self.rules, position.piles
        columns = sorted(bytes(NUMBERS[card] for card in piles[name]) for name in rules.columns)
        bouquet = [card for name in rules.bouquet for card in piles[name]]
        due = [card for name, order in rules.foundations.items() for card in order[len(piles[name]) :][:1]]
        return tuple(columns), sum(1 << NUMBERS[card] for card in bouquet), sum(1 << NUMBERS[card] for card in due)

    def footing(self, state: State) -> tuple[int, int, int]:
        """It changes with every move that no other move can take back, and with no other."""
        return sum(map(self.strays, state[0])), state[1], state[2]

    def steps(self, state: State) -> Iterator[tuple[Step, State]]:
        """Every step that a win can need, and the state after it.

        A card in the bouquet is in nobody's way. So it waits until a column's card needs it, on the foundation or as
        a bridge to another column, and moves in the same step as that card.
        """
        columns, bouquet, due = state
        ready = self.ready(bouquet, due)
        takers: dict[int, list[int]] = {}
        for place, column in enumerate(columns):
            if column:
                takers.setdefault(_RANK[column[-1]], []).append(place)
        for source, column in enumerate(columns):
            if not column:
                continue
            card = column[-1]
            if card in ready:
                step = tuple((going, UP) for going in ready[card])
                yield step, self.after_going_up(state, ready[card])
            if not columns[0] and len(column) > 1:
                yield ((card, GAP),), (_moved(columns, source, 0, column[-1:]), bouquet, due)
            rank, choices = self._parent_rank[_RANK[card]], [[card]]
            while rank:
                for target in takers.get(rank, ()):
                    for run in product(*choices):
                        step = tuple(zip(run, (columns[target][-1], *run), strict=False))
                        used = sum([1 << bridge for bridge in run[:-1]])
                        yield step, (_moved(columns, source, target, bytes(run)), bouquet ^ used, due)
                if not bouquet or not (bridges := [other for other in _OF_RANK[rank] if bouquet >> other & 1]):
                    break
                rank, choices = self._parent_rank[rank], [bridges, *choices]

    def after_going_up(self, state: State, cards: tuple[int, ...]) -> State:
        columns, bouquet, due = state
        for card in cards:
            due = due ^ 1 << card | self._follower[card]
            if bouquet >> card & 1:
                bouquet ^= 1 << card
            else:
                columns = tuple(sorted([pile[:-1] if pile and pile[-1] == card else pile for pile in columns]))
        return columns, bouquet, due

    def settled(self, state: State) -> tuple[Step, State]:
        """After playing up every card that no other can need to lie on."""
        played: Step = ()
        while safe := self.safe(state[1], state[2]):
            free = state[1]
            for column in state[0]:
                if column:
                    free |= 1 << column[-1]
            if not safe & free:
                break
            card = (safe & free).bit_length() - 1
            played, state = (*played, (card, UP)), self.after_going_up(state, (card,))
        return played, state

    def _ready(self, bouquet: int, due: int) -> dict[int, tuple[int, ...]]:
        """The columns' cards that can go up once they are free, each with the bouquet's cards that go before it."""
        ready = {}
        for card in cards_in(due):
            run: tuple[int, ...] = (card,)
            while bouquet >> card & 1 and self._follower[card]:
                card = self._follower[card].bit_length() - 1
                run += (card,)
            if not bouquet >> card & 1:
                ready[card] = run
        return ready

    def _safe(self, bouquet: int, due: int) -> int:
        """A card may be needed by one a rank lower that must wait in a column, or by one that is itself needed."""
        waiting, left = set(), set()
        for card in cards_in(due):
            left.add(_RANK[card])
            while self._follower[card]:
                card = self._follower[card].bit_length() - 1
                left.add(_RANK[card])
                if not bouquet >> card & 1:
                    waiting.add(_RANK[card])
        needed = set()
        for rank in waiting:
            while rank in left and (rank := self._parent_rank[rank]) not in needed:
                needed.add(rank)
        return sum(1 << card for card in cards_in(due) if _RANK[card] not in needed)

    def _strays(self, column: bytes) -> int:
        """The cards that lie where no move could have put them."""
        return sum(1 << card for under, card in pairwise(column) if self._parent_rank[_RANK[card]] != _RANK[under])


@cache
def board_for(game: str) -> ColumnBoard:
    rules = GAMES[game]
    assert isinstance(rules, ColumnRules)
    return ColumnBoard(rules)


def _moved(columns: tuple[bytes, ...], source: int, target: int, run: bytes) -> tuple[bytes, ...]:
    changed = list(columns)
    changed[source] = columns[source][:-1]
    changed[target] += run
    changed.sort()
    return tuple(changed)


def burden(board: ColumnBoard, state: State) -> int:
    """How far a state looks from a win."""
    columns, bouquet, due = state
    ready = _ready_cards(board, bouquet, due)
    weights = [_of_column(board, column, ready & _cards_of(column)) for column in columns]
    return IN_BOUQUET * bouquet.bit_count() + sum(weights)


@lru_cache(REMEMBERED)
def _ready_cards(board: ColumnBoard, bouquet: int, due: int) -> int:
    return sum(1 << card for card in board.ready(bouquet, due))


@lru_cache(REMEMBERED)
def _cards_of(column: bytes) -> int:
    return sum(1 << card for card in column)


@lru_cache(4 * REMEMBERED)
def _of_column(board: ColumnBoard, column: bytes, ready: int) -> int:
    if not column:
        return EMPTY_COLUMN
    total = len(column) * (CARD - min(len(column), _LONGEST_THAT_GAINS))
    total += ON_READY_CARD * sum(len(column) - 1 - column.index(card) for card in cards_in(ready))
    lowest, strays = board.height[column[0]], board.strays(column)
    for card in column[1:]:
        if board.height[card] > lowest:
            total += RANK_ABOVE_BURIED * (board.height[card] - lowest)
        else:
            lowest = board.height[card]
            total += STRAY * (strays >> card & 1)
    return total
