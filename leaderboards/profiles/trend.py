"""The geometry of a profile's plot: each win's moves against par, and their running mean."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor
from statistics import fmean

FEWEST_WINS = 3
MEAN_OF = 7
MOST_STEPS = 4


@dataclass(frozen=True, slots=True)
class Trend:
    """Places are percentages of the plot, from its top left, so that it can be as wide as the screen."""

    dots: list[tuple[float, float]]
    mean: list[tuple[float, float]]
    ticks: list[tuple[int, float]]  # moves over par, and the height of that
    earlier: float  # the mean of the first half of the wins
    later: float


def plot(over_par: Sequence[int]) -> Trend | None:
    if len(over_par) < FEWEST_WINS:
        return None
    lowest, highest = min(0, *over_par), max(1, *over_par)
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    step: int = next(step for step in steps if highest - lowest <= MOST_STEPS * step)
    bottom, top = floor(lowest / step) * step, ceil(highest / step) * step

    def height(value: float) -> float:
        return round(100 * (top - value) / (top - bottom), 1)

    across = [round(100 * index / (len(over_par) - 1), 1) for index in range(len(over_par))]
    means = [fmean(over_par[max(0, end - MEAN_OF) : end]) for end in range(1, len(over_par) + 1)]
    half = len(over_par) // 2
    return Trend(
        dots=list(zip(across, map(height, over_par), strict=True)),
        mean=list(zip(across, map(height, means), strict=True)),
        ticks=[(value, height(value)) for value in range(bottom, top + 1, step)],
        earlier=fmean(over_par[:half]),
        later=fmean(over_par[half:]),
    )
