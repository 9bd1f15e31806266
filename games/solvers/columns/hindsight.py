"""Where a game was lost."""

from bisect import bisect_left
from collections.abc import Sequence

from games.engine.position import Position
from games.solvers.columns.board import Board
from games.solvers.columns.routes import route_from


def last_winnable(board: Board, history: Sequence[Position]) -> int | None:
    """The index of a position that the search wins while it does not win the next, which `history` must end in."""
    if not route_from(board, history[0]).wins:
        return None
    # A move that another can take back loses nothing, so only the positions after the others are asked about.
    footings = [board.footing(board.state_of(position)) for position in history]
    turns = [index for index in range(1, len(history)) if footings[index] != footings[index - 1]]
    first_lost = bisect_left(turns, True, key=lambda index: not route_from(board, history[index]).wins)
    return turns[first_lost] - 1 if first_lost < len(turns) else None
