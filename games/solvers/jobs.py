"""The solvers' work as plain functions of plain values, which a child process can be handed."""

from collections.abc import Sequence

from games.engine.catalog import GAMES
from games.engine.deal import Deal
from games.engine.moves import Move
from games.engine.sight import Sight
from games.solvers.answers import Review, Tip
from games.solvers.catalog import solver_for


def tip(sight: Sight) -> Tip:
    return solver_for(sight.position.game).tip(sight)


def review(deal: Deal, log: Sequence[Move], with_par: bool) -> tuple[Review, int | None]:
    """The review, and the fewest moves that win. Those would speak of unseen cards in a game that has any."""
    solver = solver_for(deal.game)
    proof = solver.prove(deal) if with_par and not GAMES[deal.game].hides_cards else None
    return solver.review(deal, log), len(proof.moves) if proof and proof.fewest else None
