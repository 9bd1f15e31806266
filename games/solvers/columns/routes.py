"""The search's lines as routes to follow on the real table, where piles have names."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache

from games.engine.cards import PACK
from games.engine.moves import Move, card_move, piles_of
from games.engine.position import Position
from games.solvers.columns.board import GAP, NUMBERS, UP, Board, Shift, State
from games.solvers.columns.search import Line, best_line


@dataclass(frozen=True, slots=True)
class Route:
    wins: bool | None
    shifts: Mapping[State, Shift]  # what to do in each state along it, whichever empty column the player chose
    steps: int  # that the search took

    @classmethod
    def along(cls, board: Board, state: State, line: Line) -> "Route":
        shifts = {}
        for shift in line.shifts:
            shifts[state] = shift
            state = _shifted(board, state, shift)
        return cls(line.wins, shifts, line.steps)

    def moves(self, board: Board, position: Position) -> Iterator[Move]:
        while shift := self.shifts.get(board.state_of(position)):
            yield (move := _move_for(board, position, shift))
            position = position.moved(*piles_of(move))


def route_from(board: Board, position: Position) -> Route:
    return _route_from(board, board.state_of(position))


def shift_back(board: Board, before: Position, after: Position) -> Shift:
    """What takes back the move between two columns that led from `before` to `after`."""
    source = next(name for name in board.rules.columns if len(after.piles[name]) < len(before.piles[name]))
    *left, card = before.piles[source]
    return NUMBERS[card], NUMBERS[left[-1]] if left else GAP


@lru_cache(64)
def _route_from(board: Board, state: State) -> Route:
    """States that differ only by safe moves up share one search."""
    played, settled = board.settled(state)
    line = best_line(board, settled)
    return Route.along(board, state, Line(line.wins, played + line.shifts, line.steps))


def _shifted(board: Board, state: State, shift: Shift) -> State:
    card, place = shift
    if place == UP:
        return board.after_going_up(state, (card,))
    columns = [column.removesuffix(bytes([card])) for column in state[0]]
    target = columns.index(b"") if place == GAP else next(at for at, cards in enumerate(columns) if place in cards[-1:])
    columns[target] += bytes([card])
    return tuple(sorted(columns)), state[1] & ~(1 << card), state[2]


def _move_for(board: Board, position: Position, shift: Shift) -> Move:
    card, place = PACK[shift[0]], shift[1]
    source = next(pile for pile in position.piles if position.top(pile) == card)
    if place == UP:
        return card_move(source, board.rules.homes[card])
    parent = None if place == GAP else PACK[place]
    return card_move(source, next(column for column in board.rules.columns if position.top(column) == parent))
