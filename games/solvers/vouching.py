"""Finding deals that are known to come out, at a given level."""

from dataclasses import dataclass, field, replace
from hashlib import sha256

from games.engine.catalog import seeded_deal
from games.engine.deal import Deal
from games.engine.moves import Move
from games.engine.playthrough import replay
from games.solvers.answers import Level, Proof
from games.solvers.catalog import solver_for
from games.solvers.house import HouseGame, house_games

MOST_SHUFFLES = 5_000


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
    house: tuple[HouseGame, ...] = ()  # on a daily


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


def find_daily(game: str, level: Level | None, secret: bytes, seed: bytes | None = None) -> Vouched:
    """With the house players' games. The deal of `seed` is kept if it will do."""
    vouched = vouch(game, seed) if seed else None
    if vouched is None or vouched.level != level:
        vouched = find_deal(game, level, secret)
    return replace(vouched, house=house_games(vouched.deal))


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
