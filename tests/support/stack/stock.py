"""Migrates a scratch site and stocks it with one deal a game for every day, so that no worker has to search."""

import pickle
from dataclasses import asdict
from datetime import timedelta
from hashlib import sha256
from typing import Any

import django
from django.core.management import call_command
from filelock import FileLock

from tests.support.stack.processes import ROOT


def stock() -> None:
    from games.models import Daily
    from games.services.dailies import DAYS_IN_STOCK, offered_games
    from hosting.static import collect
    from kabale.days import times_of, today

    call_command("migrate", verbosity=0)
    collect()
    days = [today() + timedelta(days=ahead) for ahead in range(DAYS_IN_STOCK + 2)]
    for game in offered_games():
        fields = _vouched_fields(game)
        dailies = [Daily(game=game, day=day, **fields, **asdict(times_of(day))) for day in days]
        Daily.objects.bulk_create(dailies, ignore_conflicts=True)


def _vouched_fields(game: str) -> dict[str, Any]:
    """Searched for once for each state of the engine and the solvers."""
    from games.services.dailies import stored_fields
    from games.solvers.vouching import find_deal

    sources = sorted(path for part in ("engine", "solvers") for path in (ROOT / "games" / part).rglob("*.py"))
    state = sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]
    kept = ROOT / ".data" / "deals" / f"{game}-{state}.pickle"
    with FileLock(kept.with_name("lock")):
        if not kept.exists():
            kept.write_bytes(pickle.dumps(find_deal(game, None, b"stack")))
        return stored_fields(pickle.loads(kept.read_bytes()))


if __name__ == "__main__":
    django.setup()
    stock()
