"""Winnable deals, searched for once for each state of the engine and the solvers."""

import pickle
from functools import cache
from pathlib import Path

from games.solvers.vouching import Vouched, find_daily
from tests.support.stack.kept import digest_of, kept


def kept_deal(game: str, secret: str) -> Vouched:
    def search(folder: Path) -> None:
        (folder / "deal").write_bytes(pickle.dumps(find_daily(game, None, secret.encode())))

    found: Vouched = pickle.loads((kept("deals", [game, secret, _solvers()], search) / "deal").read_bytes())
    return found


@cache
def _solvers() -> str:
    return digest_of("games/engine/**/*.py", "games/solvers/**/*.py", "games/solvers/**/*.json")
