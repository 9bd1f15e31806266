"""The house players: three computer players who play every daily, each seeing only what a person would."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from random import Random

from games.engine.deal import Deal
from games.engine.moves import RESIGN, REVEALS, Move
from games.engine.playthrough import Playthrough
from games.engine.score import Score
from games.engine.sight import Sight
from games.solvers.amateurs import beginner
from games.solvers.catalog import solver_for


class Role(StrEnum):
    TIP = "tip"
    STEADY = "steady"
    BEGINNER = "beginner"


# How many moves in a row may show no card and bring none up, before the player gives up.
PATIENCE = {Role.TIP: 500, Role.STEADY: 25, Role.BEGINNER: 6}


@dataclass(frozen=True, slots=True)
class HouseGame:
    role: Role
    log: Sequence[Move] = field(repr=False)
    score: Score


def house_games(deal: Deal) -> tuple[HouseGame, ...]:
    """The same deal always gets the same games."""
    solver, steadys, beginners = solver_for(deal.game), Random(1), Random(2)
    return (
        _play(deal, Role.TIP, lambda sight: [move] if (move := solver.tip(sight).move) else []),
        _play(deal, Role.STEADY, lambda sight: solver.steady(sight.position, steadys)),
        _play(deal, Role.BEGINNER, lambda sight: beginner(sight.position, beginners)),
    )


def _play(deal: Deal, role: Role, choose: Callable[[Sight], Sequence[Move]]) -> HouseGame:
    game, idle = Playthrough.start(deal), 0
    while not game.won and idle < PATIENCE[role] and (moves := choose(game.sight())):
        before, game = game, game.extended(moves)
        got_on = game.position.cards_up > before.position.cards_up or moves[-1] in REVEALS
        idle = 0 if got_on else idle + len(moves)
    return HouseGame(role, game.standing if game.won else (*game.standing, RESIGN), game.score())
