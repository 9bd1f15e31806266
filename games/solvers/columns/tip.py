"""Tip follows one route until a move is made that cannot be taken back, so it never goes round in circles."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice, pairwise

from games.engine.messages import Message, _
from games.engine.moves import Move, piles_of
from games.engine.position import Position, is_foundation
from games.engine.sight import Sight
from games.solvers.aims import why_dig, with_aim
from games.solvers.answers import Tip
from games.solvers.columns.board import NUMBERS, ColumnBoard, board_for
from games.solvers.columns.search import TIP_STEPS, Route, last_winnable, route_from, shift_back

MOVES_AHEAD = 40  # in which to look for the aim


def tip(sight: Sight) -> Tip:
    board, position = board_for(sight.position.game), sight.position
    if position.won:
        return Tip(None, _("the game is won"))
    history = sight.history()
    route = _route(board, history)
    moves = tuple(islice(route.moves(board, position), MOVES_AHEAD))
    move, reason = (moves[0], reason_for(board, position, moves)) if moves else (None, _("no move leads anywhere"))
    if route.wins is None:
        return Tip(
            move, _("Tip sees no way to win, but this looks best: %(reason)s", reason=reason) if move else reason
        )
    if route.wins:
        return Tip(move, reason)
    back_to = last_winnable(board, history)
    undo = None if back_to is None else len(history) - 1 - back_to
    return Tip(move, _("you can no longer win. For now: %(reason)s", reason=reason), lost=True, undo=undo)


def _route(board: ColumnBoard, history: Sequence[Position]) -> Route:
    # The deal's own route holds to the end: that is the one by which a daily was vouched for.
    route = route_from(board, history[0])
    if route.wins and board.state_of(history[-1]) in route.shifts:
        return route
    recent = _since_last_turning(board, history)
    route = route_from(board, recent[0])
    spent = route.steps
    for before, position in pairwise(recent):
        if not route.shifts or (state := board.state_of(position)) in route.shifts:
            continue
        # The player has left the route. A new one is sought while the steps last; after that, the way back.
        other = route_from(board, position) if spent < TIP_STEPS else None
        spent += other.steps if other else 0
        if other and (other.wins or not route.wins):
            route = other
        else:
            route = replace(route, shifts={**route.shifts, state: shift_back(board, before, position)})
    return route


def _since_last_turning(board: ColumnBoard, history: Sequence[Position]) -> Sequence[Position]:
    """The positions since the last move that cannot be taken back."""
    footing = board.footing(board.state_of(history[-1]))
    start = len(history) - 1
    while start and board.footing(board.state_of(history[start - 1])) == footing:
        start -= 1
    return history[start:]


def reason_for(board: ColumnBoard, position: Position, moves: Sequence[Move]) -> Message:
    source, target = piles_of(moves[0])
    *under, card = position.piles[source]
    after = position.moved(source, target)
    next_source, next_target = piles_of(moves[1]) if len(moves) > 1 else ("", "")
    next_card = after.top(next_source) if next_source else None
    _columns, bouquet, due = board.state_of(position)

    if is_foundation(target):
        if board.safe(bouquet, due) >> NUMBERS[card] & 1:
            return _("%(card)s can safely go up: no other card needs it", card=card)
        if next_target == target:
            return _("%(card)s goes up, so that %(next)s can follow", card=card, next=next_card)
        if under:
            return _("%(card)s goes up and frees %(freed)s", card=card, freed=under[-1])
        return _("%(card)s can go up", card=card)
    ready = [buried for buried in under if NUMBERS[buried] in board.ready(bouquet, due)]
    if next_target == target:
        reason = _("%(card)s makes a place for %(next)s", card=card, next=next_card)
    elif not under:
        reason = _("moving %(card)s empties a column", card=card)
    elif next_target == source:
        reason = _("then %(next)s can go on %(freed)s", next=next_card, freed=under[-1])
    elif ready:
        return why_dig(position.piles[source], ready[-1])
    else:
        reason = _("this frees %(freed)s", freed=under[-1])
    return with_aim(reason, position, moves, gaps_gain=True)
