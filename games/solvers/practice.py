"""Practice deals that are known to come out, graded ahead so that a game starts at once."""

import json
from functools import cache
from pathlib import Path

from games.solvers.answers import Level

FOLDER = Path(__file__).with_name("graded")


@cache
def practice_numbers(game: str, level: Level) -> tuple[int, ...]:
    return tuple(json.loads((FOLDER / f"{game}.json").read_text())[level])
