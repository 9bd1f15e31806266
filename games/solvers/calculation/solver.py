"""Calculation's solver."""

from collections.abc import Callable, Sequence

from games.engine.deal import Deal
from games.engine.moves import TURN, Move
from games.engine.sight import Sight
from games.solvers.answers import Proof, Review, Tip, Verdict
from games.solvers.base import Solver
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.slots import END_SLOTS
from games.solvers.calculation.table import ROUTES
from games.solvers.calculation.tip import advise, tip


class CalculationSolver(Solver):
    tip_version = 1

    def tip(self, sight: Sight) -> Tip:
        return tip(sight)

    def solve(self, deal: Deal, *, par: bool = False, out_of_time: Callable[[], bool] = lambda: False) -> Verdict:
        proof = self.prove(deal)
        return Verdict(True, proof.moves) if proof else Verdict(None)

    def prove(self, deal: Deal) -> Proof | None:
        plan, hand, cards, moves = Plan(), 0, iter(deal.stock), []
        while plan.nexts != END_SLOTS:
            if not (advice := advise(plan, hand)):
                return None
            move, plan = advice
            moves.append(move)
            if move == TURN:
                hand = next(cards).rank
            elif ROUTES[move][0] is None:
                hand = 0
        return Proof(tuple(moves), fewest=False)

    def ease(self, deal: Deal) -> float:
        """For now, how early the kings come: they then lie at the bottom of a waste."""
        return (1 - sum(place for place, card in enumerate(deal.stock) if card.rank == 13) / 182) ** 1.5

    def review(self, deal: Deal, log: Sequence[Move]) -> Review:
        return Review(None, None)


CALCULATION = CalculationSolver()
