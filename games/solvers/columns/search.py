"""Best-first search. It finds a win, shows that there is none, or runs out of steps or time."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from heapq import heappop, heappush

from games.engine.cards import PACK
from games.engine.moves import Move, card_move, piles_of
from games.engine.position import Position, is_foundation
from games.solvers.columns.blind import blind_search
from games.solvers.columns.board import (
    GAP,
    NUMBERS,
    RANK,
    UP,
    ColumnBoard,
    Shift,
    State,
    burden,
    cards_in,
    cards_left,
    shifts_of,
)

TIP_STEPS = 1_500
BUILD = 2  # added to the burden for each build so far, which keeps wins short
# Added each time that the visits double to states that look alike, so that shuffling runs about stalls nothing.
SAME_STRAYS, SAME_SHAPES, SAME_TOP_RANKS = 20, 150, 20
BLIND_FROM = 1_000  # steps; from then on, every other step goes to showing that the game is lost


@dataclass(frozen=True, slots=True)
class SearchResult:
    """Short of a win, it leads to the most cards up that it saw or, if it is undecided, to the best state seen."""

    wins: bool | None
    shifts: tuple[Shift, ...]
    steps: int  # that the search took


@dataclass(slots=True)
class _Counter:
    visits: int = 0
    doublings: int = 0

    def visit(self) -> None:
        self.visits += 1
        self.doublings = (self.visits + 1).bit_length() - 1


_Visits = tuple[_Counter, _Counter, _Counter]  # to states with the same strays, shapes and top ranks


@lru_cache(512)
def _searched(board: ColumnBoard, state: State) -> SearchResult:
    return search(board, state, TIP_STEPS)


def search(
    board: ColumnBoard, state: State, most_steps: int, out_of_time: Callable[[], bool] = lambda: False
) -> SearchResult:
    opening, root = board.settled(state)
    parents: dict[State, State | None] = {root: None}
    # The priority, the order of arrival, builds so far, the staleness counted, the state, its visits once looked up.
    queue: list[tuple[int, int, int, int, State, _Visits | None]] = [(0, 0, 0, 0, root, None)]
    counters, blind = defaultdict[object, _Counter](_Counter), blind_search(board, root)
    root_footing, promising, steps = board.footing(root), (float("inf"), root), 0

    def result(wins: bool | None, end: State) -> SearchResult:
        return SearchResult(wins, opening + _shifts_to(board, end, parents), steps)

    while queue:
        priority, arrival, builds, counted, state, visits = heappop(queue)
        if not state[2]:
            return result(True, state)
        strays, shapes, tops = visits = visits or _visits_of(board, state, counters)
        staleness = SAME_STRAYS * strays.doublings + SAME_SHAPES * shapes.doublings + SAME_TOP_RANKS * tops.doublings
        if staleness > counted:
            heappush(queue, (priority + staleness - counted, arrival, builds, staleness, state, visits))
            continue
        if steps >= most_steps or (steps % 64 >= 62 and out_of_time()):
            return result(None, promising[1])
        if steps >= BLIND_FROM and (lost := next(blind, None)) is not None:
            if lost:
                break
            steps += 1
        steps += 1
        for counter in visits:
            counter.visit()
        if priority - counted <= promising[0] and board.footing(state) != root_footing:
            promising = min(promising, (priority - counted, state))
        for (cards, place), after in board.steps(state):
            if after not in parents and (after := board.settled(after)[1]) not in parents:
                parents[after] = state
                so_far = builds + (0 if place == UP else len(cards))
                if not after[2]:
                    return result(True, after)
                heappush(queue, (burden(board, after) + BUILD * so_far, -len(parents), so_far, 0, after, None))

    # The first of the best is never one that a needless move led to.
    end = min(parents, key=lambda state: cards_left(state) - len(_last_of_bouquet(board, state)))
    salvage = result(False, end)
    return SearchResult(False, salvage.shifts + _last_of_bouquet(board, end), steps)


def _visits_of(board: ColumnBoard, state: State, counters: Mapping[object, _Counter]) -> _Visits:
    shapes = tuple(sorted(map(board.shape, state[0])))
    top_ranks = bytes(sorted([RANK[shape[-1]] for shape in shapes if shape]))
    return counters[sum(map(board.strays, state[0]))], counters[shapes], counters[top_ranks]


def _shifts_to(board: ColumnBoard, state: State, parents: dict[State, State | None]) -> tuple[Shift, ...]:
    shifts: tuple[Shift, ...] = ()
    while (parent := parents[state]) is not None:
        ways = ((step, *board.settled(after)) for step, after in board.steps(parent))
        shifts = next(shifts_of(step) + played for step, played, reached in ways if reached == state) + shifts
        state = parent
    return shifts


def _last_of_bouquet(board: ColumnBoard, state: State) -> tuple[Shift, ...]:
    """What can still go up from the bouquet, where no column's card will need it."""
    shifts = []
    while (card := next(cards_in(state[1] & state[2]), None)) is not None:
        shifts.append((card, UP))
        state = board.after_going_up(state, (card,))
    return tuple(shifts)


@dataclass(frozen=True, slots=True)
class Route:
    """What a search found, to follow on the real table, where piles have names."""

    wins: bool | None
    shifts: Mapping[State, Shift]  # what to do in each state along it, whichever empty column the player chose
    steps: int  # that the search took

    @classmethod
    def along(cls, board: ColumnBoard, state: State, result: SearchResult) -> "Route":
        shifts = {}
        for shift in result.shifts:
            shifts[state] = shift
            state = _shifted(board, state, shift)
        return cls(result.wins, shifts, result.steps)

    def moves(self, board: ColumnBoard, position: Position) -> Iterator[Move]:
        return (move for _position, move in self.walk(board, position))

    def walk(self, board: ColumnBoard, position: Position) -> Iterator[tuple[Position, Move]]:
        while shift := self.shifts.get(board.state_of(position)):
            yield position, (move := _move_for(board, position, shift))
            position = position.moved(*piles_of(move))


def route_from(board: ColumnBoard, position: Position) -> Route:
    return _route_from(board, board.state_of(position))


def shift_of(position: Position, move: Move) -> Shift:
    source, target = piles_of(move)
    place = position.top(target)
    return NUMBERS[position.piles[source][-1]], UP if is_foundation(target) else NUMBERS[place] if place else GAP


def shift_back(board: ColumnBoard, before: Position, after: Position) -> Shift:
    """What takes back the move between two columns that led from `before` to `after`."""
    source = next(name for name in board.rules.columns if len(after.piles[name]) < len(before.piles[name]))
    *left, card = before.piles[source]
    return NUMBERS[card], NUMBERS[left[-1]] if left else GAP


@lru_cache(64)
def _route_from(board: ColumnBoard, state: State) -> Route:
    """States that differ only by safe moves up share one search."""
    played, settled = board.settled(state)
    result = _searched(board, settled)
    return Route.along(board, state, SearchResult(result.wins, played + result.shifts, result.steps))


def _shifted(board: ColumnBoard, state: State, shift: Shift) -> State:
    card, place = shift
    if place == UP:
        return board.after_going_up(state, (card,))
    columns = [column.removesuffix(bytes([card])) for column in state[0]]
    target = columns.index(b"") if place == GAP else next(at for at, cards in enumerate(columns) if place in cards[-1:])
    columns[target] += bytes([card])
    return tuple(sorted(columns)), state[1] & ~(1 << card), state[2]


def _move_for(board: ColumnBoard, position: Position, shift: Shift) -> Move:
    card, place = PACK[shift[0]], shift[1]
    source = next(pile for pile in position.piles if position.top(pile) == card)
    if place == UP:
        return card_move(source, board.rules.homes[card])
    parent = None if place == GAP else PACK[place]
    return card_move(source, next(column for column in board.rules.columns if position.top(column) == parent))


def last_winnable(board: ColumnBoard, history: Sequence[Position]) -> int | None:
    """The index of a position that the search wins while it does not win the next, which `history` must end in."""
    if not route_from(board, history[0]).wins:
        return None
    # A move that another can take back loses nothing, so only the positions after the others are asked about.
    footings = [board.footing(board.state_of(position)) for position in history]
    turns = [index for index in range(1, len(history)) if footings[index] != footings[index - 1]]
    first_lost = bisect_left(turns, True, key=lambda index: not route_from(board, history[index]).wins)
    return turns[first_lost] - 1 if first_lost < len(turns) else None
