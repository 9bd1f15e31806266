"""The puzzles that all players share."""

import json
import secrets
from collections.abc import Iterable
from hashlib import sha256
from typing import Any

from django.conf import settings
from django.db.models import QuerySet

from games.services.dailies import offered_games
from kabale.solver_pool import Kind, run_solver
from learning import mining, ratings
from learning.mining import Find
from learning.models import Puzzle

MINING = Kind("puzzle", niceness=10, budget_seconds=60, wait_seconds=10)
PUZZLES_AT_A_TIME = 5


def in_stock(game: str) -> QuerySet[Puzzle]:
    return Puzzle.objects.filter(game=game, owner=None)


def add_starters(game: str) -> None:
    if not in_stock(game).exists():
        _store(mining.starters(game))


def top_up() -> None:
    """One search, in the game that has fewest."""
    counts = {game: in_stock(game).count() for game in offered_games()}
    game = min(counts, key=counts.__getitem__)
    if counts[game] >= settings.KABALE_PUZZLES:
        return
    if counts[game]:
        mine_more(game)
    else:
        add_starters(game)


def mine_more(game: str, player: int | None = None) -> None:
    question = (game, secrets.token_bytes(16), PUZZLES_AT_A_TIME)
    _store(run_solver(mining.mine, *question, kind=MINING, game=game, player=player))


def fields_of(find: Find) -> dict[str, Any]:
    rating, deviation = ratings.first_guess(find.position)
    return {"game": find.position.game, "question": find.to_json(), "rating": rating, "deviation": deviation}


def _store(finds: Iterable[Find]) -> None:
    puzzles = [Puzzle(key=_key_of(find), **fields_of(find)) for find in finds]
    Puzzle.objects.bulk_create(puzzles, ignore_conflicts=True)


def _key_of(find: Find) -> str:
    return sha256(json.dumps(find.position.to_json()).encode()).hexdigest()
