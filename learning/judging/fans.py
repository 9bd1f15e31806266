from games.engine.messages import Message, _
from games.engine.moves import REDEAL, Move, is_move_up, piles_of
from games.engine.position import Position, is_foundation
from games.solvers.budget import OutOfBudgetError, steps
from games.solvers.fans import plans
from games.solvers.fans.layout import Layout
from games.solvers.fans.search import find_builds, moves_of
from learning.judging.base import Judge, Line

MOST_STEPS = 20_000


class FanJudge(Judge):
    deals_at_a_time = 200

    def chance(self, position: Position, move: Move) -> float | None:
        if move == REDEAL:
            return plans.chance(Layout.of(position).up, position.redeals) / plans.CERTAIN
        layout = Layout.of(position.moved(*piles_of(move)))
        if position.redeals:
            plan = plans.best_plan(layout, position.redeals, steps(MOST_STEPS))
            return plan.chance / plans.CERTAIN if plan.thorough else None
        try:
            return float(find_builds(layout, steps(MOST_STEPS)) is not None)
        except OutOfBudgetError:
            return None

    def line(self, position: Position, move: Move, *, is_right: bool) -> Line:
        if move == REDEAL:
            return Line(())
        layout = Layout.of(position.moved(*piles_of(move)))
        plan = plans.best_plan(layout, position.redeals, steps(MOST_STEPS))
        return Line((move, *moves_of(layout, plan.lean_builds(layout), plan.goal)))

    def harm(self, position: Position, move: Move) -> Message:
        if move == REDEAL:
            return _("more cards could go up before the redeal")
        source, target = piles_of(move)
        card, parent = position.top(source), position.top(target)
        if is_foundation(target):
            return _("the redeal is better with %(card)s held back", card=card)
        if parent is None:
            return _("%(card)s takes the empty fan that another king needs", card=card)
        return _("%(parent)s had to move first, and now %(card)s holds it down", card=card, parent=parent)

    def is_safe(self, position: Position, move: Move) -> bool:
        return is_move_up(move) and not position.redeals


JUDGE = FanJudge()
