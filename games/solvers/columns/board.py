"""A column game's positions as small values, and the steps between them that are worth trying.

A card is its place in the pack, a set of cards a bit mask, and a column the bytes of its cards.
"""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache, lru_cache
from itertools import pairwise, repeat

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
Step = tuple[Sequence[int], int]  # cards, and where the first goes; the others follow it

LOOSE = len(PACK)  # plus a rank, it stands for any card of that rank
RANK = [*(card.rank for card in PACK), *range(KING + 1)]
_BIT = [1 << card for card in range(len(PACK))]
_OF_RANK = [[NUMBERS[card] for card in PACK if card.rank == rank] for rank in range(KING + 1)]

# The weights of `burden`, tuned for the fewest steps of search on Flower Garden.
CARD = 44  # in a column, less the square of the column's length: a few long columns leave room for empty ones
EMPTY_COLUMN = -10
IN_BOUQUET = -12
STRAY = 12  # on a card that it could not be moved to
RANK_ABOVE_BURIED = 2  # for each rank that a card is above the lowest one under it
ON_READY_CARD = 7
_LONGEST_THAT_GAINS = 16
_END = b"\xff"  # of a column, among others


def cards_left(state: State) -> int:
    return sum(map(len, state[0])) + state[1].bit_count()


def cards_in(mask: int) -> Iterator[int]:
    while mask:
        yield (card := mask.bit_length() - 1)
        mask ^= 1 << card


def shifts_of(step: Step) -> tuple[Shift, ...]:
    cards, place = step
    return tuple(zip(cards, repeat(UP) if place == UP else (place, *cards), strict=False))


def _mask(cards: Iterable[int]) -> int:
    return sum(map(_BIT.__getitem__, cards))


def _ranks_in(cards: int) -> int:
    """As a mask of the first suit."""
    return (cards | cards >> KING | cards >> 2 * KING | cards >> 3 * KING) & (1 << KING) - 1


@lru_cache(4 * REMEMBERED)
def _top_bit(column: bytes) -> int:
    return _mask(column[-1:])


@lru_cache(REMEMBERED)
def _by_rank(cards: int) -> list[list[int]]:
    return [[card for card in alike if cards >> card & 1] for alike in _OF_RANK]


class ColumnBoard:
    def __init__(self, rules: ColumnRules) -> None:
        self.rules = rules
        self.height = [rules.foundations[rules.homes[card]].index(card) for card in PACK]
        self._parent_rank = [0, *(rules.parent_rank(rank) or 0 for rank in range(1, KING + 1))]
        self.child_rank = [0, *(self._child_of(rank) for rank in range(1, KING + 1))]
        self.onwards = {  # a card, and those that go up after it
            NUMBERS[card]: [NUMBERS[later] for later in order[place:]]
            for order in rules.orders
            for place, card in enumerate(order)
        }
        self.follower = [0] * len(PACK)
        for order in rules.orders:
            for card, follower in pairwise(order):
                self.follower[NUMBERS[card]] = 1 << NUMBERS[follower]
        self.ready = lru_cache(REMEMBERED)(self._ready)
        self._left = lru_cache(REMEMBERED)(lambda due: sum(_mask(self.onwards[card]) for card in cards_in(due)))
        self._needed = lru_cache(REMEMBERED)(self._needed_places)
        self.weight = lru_cache(4 * REMEMBERED)(self._weight)
        self.safe = lru_cache(REMEMBERED)(self._safe)
        self.strays = lru_cache(REMEMBERED)(self._strays)
        self.shape = lru_cache(4 * REMEMBERED)(self._shape)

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
        ready, spare = self.ready(bouquet, due), _by_rank(bouquet)
        takers: dict[int, list[int]] = {}
        for place, column in enumerate(columns):
            if column:
                takers.setdefault(RANK[column[-1]], []).append(place)
        for source, column in enumerate(columns):
            if not column:
                continue
            card, top = column[-1], column[-1:]
            if card in ready:
                yield (ready[card], UP), self.after_going_up(state, ready[card])
            if not columns[0] and len(column) > 1:
                yield (top, GAP), (_moved(columns, source, 0, top), bouquet, due)
            rank, runs = self._parent_rank[RANK[card]], [(top, bouquet)]
            while rank:
                for target in takers.get(rank, ()):
                    for run, rest in runs:
                        yield (run, columns[target][-1]), (_moved(columns, source, target, run), rest, due)
                if not spare[rank]:
                    break
                runs = [(bytes([bridge]) + run, rest ^ 1 << bridge) for bridge in spare[rank] for run, rest in runs]
                rank = self._parent_rank[rank]

    def after_going_up(self, state: State, cards: tuple[int, ...]) -> State:
        columns, bouquet, due = state
        for card in cards:
            due = due ^ 1 << card | self.follower[card]
            if bouquet >> card & 1:
                bouquet ^= 1 << card
            else:
                columns = tuple(sorted([pile[:-1] if pile and pile[-1] == card else pile for pile in columns]))
        return columns, bouquet, due

    def settled(self, state: State) -> tuple[tuple[Shift, ...], State]:
        """After playing up every card that no other can need to lie on."""
        played: tuple[Shift, ...] = ()
        while safe := self.safe(state[1], state[2]):
            free = sum(map(_top_bit, state[0]), state[1])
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
            while bouquet >> card & 1 and self.follower[card]:
                card = self.follower[card].bit_length() - 1
                run += (card,)
            if not bouquet >> card & 1:
                ready[card] = run
        return ready

    def _safe(self, bouquet: int, due: int) -> int:
        """A card may be needed by one a rank lower that must wait in a column, or by one that is itself needed.

        A ready card need not wait if it can safely go up instead, with the bouquet's cards before it.
        """
        left, ready = self._left(due), self.ready(bouquet, due)
        waiting, needed = left & ~bouquet & ~_mask(ready), -1
        while needed != (needed := self._needed(_ranks_in(waiting), _ranks_in(left))):
            waiting |= _mask([card for card, run in ready.items() if _mask(run) & needed])
        return due & ~needed

    def _needed_places(self, waiting: int, left: int) -> int:
        """The cards that some of these ranks may have to lie on. Both are masks of ranks."""
        needed = set()
        for rank in (ace + 1 for ace in cards_in(waiting)):
            while rank and left >> rank - 1 & 1 and (rank := self._parent_rank[rank]) not in needed:
                needed.add(rank)
        return _mask([card for rank in needed for card in _OF_RANK[rank]])

    def _child_of(self, rank: int) -> int:
        return self._parent_rank.index(rank) if rank in self._parent_rank else 0

    def _shape(self, column: bytes) -> bytes:
        """With only the ranks of the cards that lie in sequence on its last stray, or of all if it has none."""
        fixed = len(column)
        while fixed > 1 and self._parent_rank[RANK[column[fixed - 1]]] == RANK[column[fixed - 2]]:
            fixed -= 1
        fixed = fixed if fixed > 1 else 0
        return column[:fixed] + bytes([LOOSE + RANK[card] for card in column[fixed:]])

    def _weight(self, column: bytes) -> int:
        if not column:
            return EMPTY_COLUMN
        total = len(column) * (CARD - min(len(column), _LONGEST_THAT_GAINS))
        lowest, strays = self.height[column[0]], self.strays(column)
        for card in column[1:]:
            if self.height[card] > lowest:
                total += RANK_ABOVE_BURIED * (self.height[card] - lowest)
            else:
                lowest = self.height[card]
                total += STRAY * (strays >> card & 1)
        return total

    def _strays(self, column: bytes) -> int:
        """The cards that lie where no move could have put them."""
        return sum(1 << card for under, card in pairwise(column) if self._parent_rank[RANK[card]] != RANK[under])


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
    laid, on_ready = _END.join(columns) + _END, 0
    for card in board.ready(bouquet, due):
        place = laid.index(card) + 1
        on_ready += laid.index(_END, place) - place
    return IN_BOUQUET * bouquet.bit_count() + ON_READY_CARD * on_ready + sum(map(board.weight, columns))
