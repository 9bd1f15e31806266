"""What a section of the benchmark is given, and what it gives back."""

from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

from games.engine.catalog import seeded_deal
from games.engine.deal import Deal

_Result = TypeVar("_Result")


@dataclass(frozen=True, slots=True)
class Row:
    name: str
    goal: str
    measured: str
    met: bool | None = None  # None where there is no goal, or it could not be measured


@dataclass(frozen=True, slots=True)
class Options:
    scale: float = 1  # the share of each row's deals to play
    jobs: int = 1
    seed: str = "benchmark"
    peer: Path | None = None  # Freecell Solver's program
    deals: Path | None = None  # deals of The Fan with known verdicts
    solvitaire: Path | None = None  # its program

    def count(self, full: int) -> int:
        return max(2, round(full * self.scale))

    def fresh_deals(self, game: str, full: int) -> Iterator[Deal]:
        """Seeded deals that no table was trained on and no practice number gives."""
        return (seeded_deal(game, f"{self.seed}/{number}".encode()) for number in range(self.count(full)))

    def map(self, work: Callable[[Deal], _Result], deals: Iterable[Deal]) -> list[_Result]:
        if self.jobs == 1:
            return list(map(work, deals))
        with ProcessPoolExecutor(self.jobs) as pool:
            return list(pool.map(work, deals, chunksize=20))
