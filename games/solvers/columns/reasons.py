"""Why Tip makes a move, from what the move does and what its line does next."""

from collections.abc import Sequence

from games.engine.messages import Message, _
from games.engine.moves import Move, piles_of
from games.engine.position import Position, is_foundation
from games.solvers.columns.board import NUMBERS, Board


def reason_for(board: Board, position: Position, line: Sequence[Move]) -> Message:
    source, target = piles_of(line[0])
    *under, card = position.piles[source]
    after = position.moved(source, target)
    next_source, next_target = piles_of(line[1]) if len(line) > 1 else ("", "")
    next_card = after.top(next_source) if next_source else None
    _columns, bouquet, due = board.state_of(position)

    if is_foundation(target):
        if board.safe(bouquet, due) >> NUMBERS[card] & 1:
            return _("%(card)s can go up, and no card needs to lie on it", card=card)
        if next_target == target:
            return _("%(card)s goes up, so that %(next)s can follow", card=card, next=next_card)
        if under:
            return _("%(card)s goes up, and frees the %(freed)s under it", card=card, freed=under[-1])
        return _("%(card)s can go up", card=card)
    if next_target == target:
        return _("%(card)s makes a place for %(next)s", card=card, next=next_card)
    if not under:
        return _("moving %(card)s empties its column", card=card)
    if next_target == source:
        return _("%(next)s can then go on the %(freed)s under it", next=next_card, freed=under[-1])
    ready = [buried for buried in under if NUMBERS[buried] in board.ready(bouquet, due)]
    if ready and ready[-1] == under[-1]:
        return _("frees the %(freed)s under it, which can go up", freed=under[-1])
    if ready:
        return _("digs towards %(buried)s, which can go up", buried=ready[-1])
    return _("frees the %(freed)s under it", freed=under[-1])
