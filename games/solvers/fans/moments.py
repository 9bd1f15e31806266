"""Each table of a finished game, with the best that could be done from it."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine.moves import Move, is_card_move
from games.engine.position import Position
from games.solvers.budget import steps
from games.solvers.fans.layout import Layout
from games.solvers.fans.lines import moves_of
from games.solvers.fans.plans import DECIDING_STEPS, Plan, best_plan


@dataclass(frozen=True, slots=True)
class Moment:
    position: Position
    plan: Plan

    @property
    def lost(self) -> bool:
        return self.plan.wins is False and not self.position.redeals

    def best_line(self) -> tuple[Move, ...]:
        layout = Layout.of(self.position)
        return tuple(moves_of(layout, self.plan.lean_builds(layout), self.plan.goal))


def moments_of(positions: Sequence[Position], log: Sequence[Move]) -> list[Moment]:
    """One for each position. Once a game is lost, its moments keep the plan of the first that was."""
    budget = steps(DECIDING_STEPS)
    plans: dict[object, Plan] = {}
    moments: list[Moment] = []
    for at, position in enumerate(positions):
        table = position.redeals, *position.piles.values()
        if table not in plans:
            still_lost = at and is_card_move(log[at - 1]) and moments[-1].lost
            plans[table] = moments[-1].plan if still_lost else best_plan(Layout.of(position), position.redeals, budget)
        moments.append(Moment(position, plans[table]))
    return moments
