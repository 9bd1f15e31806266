"""Tip: the next move of the best plan for the moves that stand."""

from collections.abc import Iterable

from games.engine.messages import _
from games.engine.moves import TURN, Move
from games.engine.sight import Sight
from games.solvers.answers import Tip
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.table import ROUTES, Table
from games.solvers.calculation.value import value


def best(options: Iterable[tuple[Move, Plan]]) -> tuple[Move, Plan] | None:
    valued = [(worth, move, plan) for move, plan in options if (worth := value(plan)) is not None]
    return max(valued)[1:] if valued else None


def advise(plan: Plan, hand: int) -> tuple[Move, Plan] | None:
    if move := plan.due():
        return move, plan.played_up(move)
    if not hand:
        return TURN, plan
    return best(option for other in (plan, *plan.swaps(hand)) for option in other.placings(hand))


def tip(sight: Sight) -> Tip:
    plan: Plan | None = Plan()
    cards, hand = iter(sight.turned), 0
    for move in sight.moves:
        if move == TURN:
            hand = next(cards).rank
        elif plan and ROUTES[move][0] is None:
            found = best((move, after) for other in (plan, *plan.swaps(hand)) for after in other.placed(hand, move))
            plan = found and found[1]
        elif plan:
            plan = plan.played_up(move)
    table = Table.of(sight.position)
    if plan and plan.table(table.hand) == table and (advice := advise(plan, table.hand)):
        return Tip(advice[0], _("This keeps the most ways open."))
    moves = table.card_moves() or [TURN] * bool(sight.position.stock)
    return Tip(moves[0] if moves else None, _("This keeps the most ways open."))
