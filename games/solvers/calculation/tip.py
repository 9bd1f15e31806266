"""Tip: the advice for the moves that stand, in words, and the way back when the game is lost."""

from games.engine.messages import _
from games.engine.moves import TURN, Move
from games.engine.sight import Sight
from games.solvers.answers import Tip
from games.solvers.budget import OutOfBudgetError, steps
from games.solvers.calculation.advice import Trail, advise, outlook_after, outlook_of, trail_of
from games.solvers.calculation.exact import way_on
from games.solvers.calculation.reasons import foundations_in, meant_for, reason_for
from games.solvers.calculation.simple_player import simple_move
from games.solvers.calculation.table import RankTable

UNDO_STEPS = 2_000


def tip(sight: Sight) -> Tip:
    if sight.position.won:
        return Tip(None, _("the game is won"))
    table, trail = RankTable.of(sight.position), trail_of(sight)
    advice = advise(outlook_after(trail) if trail else outlook_of(table))
    if advice.move and advice.after.plans:
        reason = reason_for(sight.position, advice.move, advice.after.plans[0])
        return Tip(advice.move, reason, plan=meant_for(sight.position, advice), foundations=foundations_in(reason))
    move = advice.move or _for_most_cards(table)
    if not advice.lost:
        return Tip(move, _("Tip sees no way to win, but there may still be one"))
    if move:
        reason = _("you can no longer win. Whatever cards come, the waste piles cannot be emptied")
    else:
        reason = _("you can no longer win. No card can move")
    return Tip(move, reason, lost=True, undo=_undos(trail) if trail else None)


def _for_most_cards(table: RankTable) -> Move | None:
    return simple_move(table) or (TURN if any(table.stock()) else None)


def _undos(trail: Trail) -> int:
    """How many moves to take back. The player has seen the cards that were turned since, and they will come again."""
    budget = steps(UNDO_STEPS)
    for kept in range(len(trail) - 1, 0, -1):
        outlook = outlook_after(trail[:kept])
        coming = [step for step in trail[kept:] if isinstance(step, int)]
        try:
            if not outlook.lost and way_on(outlook.table, coming, budget) is not None:
                return len(trail) - kept
        except OutOfBudgetError:
            return len(trail) - kept
    return len(trail)
