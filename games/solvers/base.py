"""What the site and the command line ask of a game's solver."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random
from statistics import fmean

from games.engine.deal import Deal
from games.engine.moves import Move
from games.engine.position import Position
from games.engine.sight import Sight
from games.solvers import amateurs
from games.solvers.answers import EASY_FROM, MEDIUM_FROM, Level, Proof, Review, Solvability, Tip

_LEVELS = list(Level)


@dataclass(eq=False)
class Solver(ABC):
    """All but `solve` are bounded by a count of steps, so the same question gets the same answer everywhere."""

    tip_version: int  # raised whenever Tip's moves change, so that days to come are vouched for again
    tip: Callable[[Sight], Tip]  # from the family's `tip` module, which may not import `Deal`
    review: Callable[[Deal, Sequence[Move]], Review]  # cards that the log did not show must not change the answer
    simple_games: Callable[[Deal], Iterable[bool]]  # whether the family's simple player wins, for each of its games
    games_played: int
    trial_games: int = 0  # see `ease_at`

    @abstractmethod
    def solve(self, deal: Deal, *, par: bool = False, out_of_time: Callable[[], bool] = lambda: False) -> Solvability:
        """Decides a deal with all its cards known. `par` asks for the fewest moves, where the solver can."""

    @abstractmethod
    def prove(self, deal: Deal) -> Proof | None:
        """A win that needs no second sight, if one is found."""

    def steady(self, position: Position, chance: Random) -> Sequence[Move]:
        """The steady house player's next moves, or none if it gives up."""
        return amateurs.steady(position, chance)

    def ease(self, deal: Deal) -> float:
        """How often the family's simple player wins this deal, from 0 to 1."""
        return fmean(self.simple_games(deal))

    def graded(self, deal: Deal, level: Level) -> tuple[Proof, float] | None:
        """The deal's proof and ease, if it is of this level and can be won. It may pass over some deals that are."""
        ease = self.ease_at(level, self.simple_games(deal), self.games_played, self.trial_games)
        return (proof, ease) if ease is not None and self.soon_won(deal) and (proof := self.prove(deal)) else None

    def soon_won(self, deal: Deal) -> bool:
        """A family may keep the deals whose win takes long to find from being graded."""
        return True

    def level(self, ease: float) -> Level:
        if ease >= EASY_FROM:
            return Level.EASY
        return Level.MEDIUM if ease >= MEDIUM_FROM else Level.HARD

    def ease_at(self, level: Level, games: Iterable[bool], count: int, trial: int = 0) -> float | None:
        """The share won of `count` games, which are played only for as long as that can still be of `level`.

        Where any deal of the level will do, it is quicker to ask the same of the first `trial` games.
        """
        wins = 0
        for played, won in enumerate(games, 1):
            wins += won
            for total in (count, trial) if played <= trial else (count,):
                best, worst = self.level((wins + total - played) / total), self.level(wins / total)
                if level not in _LEVELS[_LEVELS.index(best) : _LEVELS.index(worst) + 1]:
                    return None
        return wins / count
