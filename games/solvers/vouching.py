"""Finding deals that are known to come out, at the level that the week calls for."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from hashlib import sha256

from games.engine.catalog import seeded_deal
from games.engine.deal import Deal
from games.engine.moves import Move
from games.engine.playthrough import replay
from games.solvers.answers import Level, Proof
from games.solvers.catalog import solver_for

MOST_SHUFFLES = 5_000

# From Monday. The first place of each day is easy, and the games take turns in it.
_WEEK = ("EEEE", "EEEM", "EEMM", "EMMM", "EMMH", "EHHH", "EEMH")
_LEVELS = {"E": Level.EASY, "M": Level.MEDIUM, "H": Level.HARD}


@dataclass(frozen=True, slots=True)
class Vouched:
    seed: bytes = field(repr=False)
    deal: Deal
    solution: tuple[Move, ...] = field(repr=False)
    par: int
    par_is_fewest: bool
    ease: float
    level: Level
    tip_version: int


def planned_level(game: str, day: date, games: Sequence[str]) -> Level:
    """The week climbs from an easy Monday to a hard Saturday, and each day one of `games` is easy."""
    first = (day.toordinal() + day.toordinal() // 7) % len(games)
    place = (games.index(game) - first) % len(games)
    levels = _WEEK[day.weekday()]
    return _LEVELS[levels[-(-place * (len(levels) - 1) // max(1, len(games) - 1))]]


def find_deal(game: str, level: Level | None, secret: bytes) -> Vouched:
    """A deal that comes out, from seeds drawn from `secret`. It is of `level` unless none such turns up."""
    solver = solver_for(game)
    for number in range(2 * MOST_SHUFFLES):
        seed = sha256(secret + number.to_bytes(4)).digest()
        if level is None or number >= MOST_SHUFFLES:
            if vouched := vouch(game, seed):
                return vouched
        elif found := solver.graded(seeded_deal(game, seed), level):
            return _replayed(game, seed, *found)
    raise RuntimeError(f"no deal of {game} came out in {2 * MOST_SHUFFLES} shuffles")


def find_daily(game: str, day: date, games: Sequence[str], secret: bytes) -> Vouched:
    return find_deal(game, planned_level(game, day, games), secret)


def vouch(game: str, seed: bytes) -> Vouched | None:
    solver, deal = solver_for(game), seeded_deal(game, seed)
    proof = solver.prove(deal)
    return _replayed(game, seed, proof, solver.ease(deal)) if proof else None


def _replayed(game: str, seed: bytes, proof: Proof, ease: float) -> Vouched:
    solver, deal = solver_for(game), seeded_deal(game, seed)
    played = replay(deal, proof.moves)
    if not played.won:
        raise RuntimeError(f"the solver of {game} gave a log that does not win")
    return Vouched(
        seed, deal, proof.moves, played.score().moves, proof.fewest, ease, solver.level(ease), solver.tip_version
    )
