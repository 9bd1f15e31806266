"""Tip: the advice for the moves that stand, in words, and the way back when the game is lost."""

from games.engine.messages import _
from games.engine.moves import TURN, Move
from games.engine.sight import Sight
from games.solvers.answers import Tip
from games.solvers.budget import OutOfBudgetError, steps
from games.solvers.calculation.advice import advise
from games.solvers.calculation.exact import way_on
from games.solvers.calculation.lines import Line, line_of, outlook_after, outlook_of
from games.solvers.calculation.reasons import reason_for
from games.solvers.calculation.simple_player import simple_move
from games.solvers.calculation.table import Table

UNDO_STEPS = 2_000


def tip(sight: Sight) -> Tip:
    if sight.position.won:
        return Tip(None, _("the game is won"))
    table, line = Table.of(sight.position), line_of(sight)
    advice = advise(outlook_after(line) if line else outlook_of(table))
    if advice.move and advice.after.plans:
        return Tip(advice.move, reason_for(sight.position, advice.move, advice.after.plans[0]))
    move = advice.move or _for_most_cards(table)
    if not advice.lost:
        return Tip(move, _("no way to win is in sight, but the game is not known to be lost"))
    if move:
        reason = _("the game can no longer be won: however the stock lies, the wastes cannot be emptied")
    else:
        reason = _("the game can no longer be won: no move is left")
    return Tip(move, reason, lost=True, undo=_undos(line) if line else None)


def _for_most_cards(table: Table) -> Move | None:
    return simple_move(table) or (TURN if any(table.stock()) else None)


def _undos(line: Line) -> int:
    """How many moves to take back. The player has seen the cards that were turned since, and they will come again."""
    budget = steps(UNDO_STEPS)
    for kept in range(len(line) - 1, 0, -1):
        outlook = outlook_after(line[:kept])
        coming = [step for step in line[kept:] if isinstance(step, int)]
        try:
            if not outlook.lost and way_on(outlook.table, coming, budget) is not None:
                return len(line) - kept
        except OutOfBudgetError:
            return len(line) - kept
    return len(line)
