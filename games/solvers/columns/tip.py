"""Tip follows one line until a move is made that cannot be taken back, so it never goes round in circles."""

from collections.abc import Sequence

from games.engine.messages import _
from games.engine.position import Position
from games.engine.sight import Sight
from games.solvers.answers import Tip
from games.solvers.columns.board import Board, Shift, State, board_for
from games.solvers.columns.hindsight import last_winnable, line_from
from games.solvers.columns.reasons import reason_for
from games.solvers.columns.routes import move_for, moves_along, route_of
from games.solvers.columns.search import TIP_STEPS
from games.solvers.history import history_of

_Plan = tuple[bool | None, dict[State, Shift]]


def tip(sight: Sight) -> Tip:
    board, position = board_for(sight.position.game), sight.position
    if position.won:
        return Tip(None, _("the game is won"))
    history = history_of(sight)
    wins, route = _plan(board, history)
    moves = moves_along(board, position, route)
    reason = reason_for(board, position, moves) if moves else _("no move leads anywhere")
    move = move_for(board, position, route[board.state_of(position)]) if moves else None
    if wins is None:
        return Tip(move, _("no win is in sight, but this looks best: %(reason)s", reason=reason) if move else reason)
    if wins:
        return Tip(move, reason)
    back_to = last_winnable(board, history)
    undo = None if back_to is None else len(history) - 1 - back_to
    return Tip(move, _("the game can no longer be won; %(reason)s", reason=reason), lost=True, undo=undo)


def _plan(board: Board, history: Sequence[Position]) -> _Plan:
    state = board.state_of(history[-1])
    # The deal's own line holds to the end: that is the one by which a daily was vouched for.
    wins, route = _plan_from(board, history[0])
    if wins and state in route:
        return wins, route
    spent, route = 0, {}
    for position in _since_last_turning(board, history):
        if board.state_of(position) not in route and (spent < TIP_STEPS or position is history[-1]):
            wins, route = _plan_from(board, position)
            spent += line_from(board, position).steps
    return wins, route


def _plan_from(board: Board, position: Position) -> _Plan:
    line = line_from(board, position)
    return line.wins, route_of(board, position, line.shifts)


def _since_last_turning(board: Board, history: Sequence[Position]) -> list[Position]:
    """The positions since the last move that cannot be taken back."""
    footing = board.footing(board.state_of(history[-1]))
    start = len(history) - 1
    while start and board.footing(board.state_of(history[start - 1])) == footing:
        start -= 1
    return list(history[start:])
