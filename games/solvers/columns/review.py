"""The move that lost a game, where the search can show both that it did and that the game could be won before."""

from collections.abc import Sequence

from games.engine.deal import Deal
from games.engine.messages import _
from games.engine.moves import Move, piles_of, standing_indexes
from games.engine.playthrough import positions_of
from games.solvers.answers import Remark, Review
from games.solvers.columns.board import board_for
from games.solvers.columns.hindsight import last_winnable, line_from
from games.solvers.columns.routes import moves_along, route_of
from games.solvers.columns.search import TIP_STEPS, search

PROOF_STEPS = 8 * TIP_STEPS


def review(deal: Deal, log: Sequence[Move]) -> Review:
    board, indexes = board_for(deal.game), standing_indexes(log)
    history = positions_of(deal, [log[index] for index in indexes])
    last = None if line_from(board, history[-1]).wins else last_winnable(board, history)
    if last is None:
        return Review(None, None)
    before, at = history[last], indexes[last]
    better = moves_along(board, before, route_of(board, before, line_from(board, before).shifts))
    card = before.top(piles_of(log[at])[0])
    if search(board, board.state_of(history[last + 1]), PROOF_STEPS).wins is False:
        text = _("after this move of %(card)s the game could not be won; before it, it could, like this", card=card)
        return Review(at, better[0], (Remark(at, "lost", text, better),))
    text = _("this move of %(card)s made a win hard to find, if there was one; before it, this wins", card=card)
    return Review(None, None, (Remark(at, "mistake", text, better),))
