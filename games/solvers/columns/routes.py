"""The search's lines as moves on the real table, where piles have names."""

from collections.abc import Iterable

from games.engine.cards import PACK
from games.engine.moves import Move, card_move, piles_of
from games.engine.position import Position
from games.solvers.columns.board import GAP, UP, Board, Shift, State


def move_for(board: Board, position: Position, shift: Shift) -> Move:
    card, place = PACK[shift[0]], shift[1]
    source = next(pile for pile in position.piles if position.top(pile) == card)
    if place == UP:
        return card_move(source, board.rules.homes[card])
    parent = None if place == GAP else PACK[place]
    return card_move(source, next(column for column in board.rules.columns if position.top(column) == parent))


def route_of(board: Board, position: Position, shifts: Iterable[Shift]) -> dict[State, Shift]:
    """What to do in each state along a line, whichever of several empty columns the player chose."""
    route = {}
    for shift in shifts:
        route[board.state_of(position)] = shift
        position = position.moved(*piles_of(move_for(board, position, shift)))
    return route


def moves_along(board: Board, position: Position, route: dict[State, Shift]) -> tuple[Move, ...]:
    moves = []
    while shift := route.get(board.state_of(position)):
        moves.append(move_for(board, position, shift))
        position = position.moved(*piles_of(moves[-1]))
    return tuple(moves)
