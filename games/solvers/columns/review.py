"""The move that lost a game, where the search can show both that it did and that the game could be won before."""

from collections.abc import Sequence

from games.engine.deal import Deal
from games.engine.messages import _
from games.engine.moves import RESIGN, Move, piles_of
from games.engine.playthrough import positions_of, standing_indexes
from games.solvers.answers import Remark, Review
from games.solvers.columns.board import board_for
from games.solvers.columns.search import TIP_STEPS, last_winnable, route_from, search

PROOF_STEPS = 4 * TIP_STEPS


def review(deal: Deal, log: Sequence[Move]) -> Review:
    board, indexes = board_for(deal.game), standing_indexes(deal, log)
    history = positions_of(deal, [log[index] for index in indexes])
    if (route := route_from(board, history[-1])).wins:
        if RESIGN not in log:
            return Review(None, None)
        text, rest = _("the game could still be won, like this"), tuple(route.moves(board, history[-1]))
        return Review(None, None, (Remark(len(log) - 1, "mistake", text, rest),))
    if log and route_from(board, history[0]).wins is False:
        return Review(None, None, (Remark(0, "bad_luck", _("this deal could not be won, however it was played")),))
    last = last_winnable(board, history)
    if last is None:
        return Review(None, None)
    before, at = history[last], indexes[last]
    better = tuple(route_from(board, before).moves(board, before))
    card = before.top(piles_of(log[at])[0])
    if search(board, board.state_of(history[last + 1]), PROOF_STEPS).wins is False:
        text = _("after this move of %(card)s the game could not be won; before it, it could, like this", card=card)
        return Review(at, better[0], (Remark(at, "lost", text, better),))
    text = _("this move of %(card)s made a win hard to find, if there was one; before it, this wins", card=card)
    return Review(None, None, (Remark(at, "mistake", text, better),))
