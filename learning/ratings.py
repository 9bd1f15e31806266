"""Ratings of players and puzzles. An answer is a match between the two, which openskill weighs."""

from typing import NamedTuple

from openskill.models import BradleyTerryFull

from games.engine.cards import PACK
from games.engine.position import Position
from learning.judging.verdicts import choices_in


class Rating(NamedTuple):
    value: float
    deviation: float  # how unsure it is


NEWCOMER = Rating(1200, 300)
EASIER_BY = 120  # than its player, a puzzle is solved two times in three

# On the scale of chess, where 400 points are odds of ten to one. `tau` lets a rating follow a player who improves.
_MODEL = BradleyTerryFull(beta=123.0, tau=8.0)
_EASIEST, _FOR_A_CARD, _FOR_A_CHOICE, _MOST_CHOICES, _NEW_PUZZLE_DEVIATION = 700, 12, 50, 8, 200


def first_guess(position: Position) -> Rating:
    """More cards and more choices make a harder puzzle. Its players' answers soon correct that."""
    cards, choices = len(PACK) - position.cards_up, min(len(choices_in(position)), _MOST_CHOICES)
    return Rating(_EASIEST + _FOR_A_CARD * cards + _FOR_A_CHOICE * choices, _NEW_PUZZLE_DEVIATION)


def after_answer(player: Rating, puzzle: Rating, *, right: bool) -> tuple[Rating, Rating]:
    sides = [[_MODEL.rating(float(side.value), float(side.deviation))] for side in (player, puzzle)]
    [one], [other] = _MODEL.rate(sides, ranks=[0.0, 1.0] if right else [1.0, 0.0])
    return Rating(one.mu, one.sigma), Rating(other.mu, other.sigma)


def suited_to(player: Rating) -> float:
    return player.value - EASIER_BY
