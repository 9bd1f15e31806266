"""The geometry of a board's histogram and of a profile's plot."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count
from math import ceil, floor
from statistics import fmean
from typing import Any

from leaderboards.scoring import Histogram, bar_of

# Where the bars of a histogram stand in its picture. All is in whole numbers, which no language writes its own way.

WIDTH, MARGIN, BASELINE, TALLEST = 336, 12, 120, 84
WIDEST_BAR, GAP = 48, 2
MOST_LABELS = 8


def draw_histogram(bars: Histogram, par: int, own_moves: int | None) -> dict[str, Any]:
    counts, step = bars["counts"], bars["step"]
    width = min(WIDEST_BAR, (WIDTH - 2 * MARGIN) // len(counts))
    left, label_every = (WIDTH - width * len(counts)) // 2, ceil(len(counts) / MOST_LABELS)
    drawn = []
    for index, wins in enumerate(counts):
        height, x, fewest = ceil(TALLEST * wins / max(counts)), left + index * width, bars["first"] + index * step
        drawn.append(
            {
                "x": x + GAP // 2,
                "y": BASELINE - height,
                "middle": x + width // 2,
                "height": height,
                "wins": wins,
                "moves": f"{fewest}–{fewest + step - 1}" if step > 1 else str(fewest),
                "label": None if index % label_every else fewest,
            }
        )
    return {
        "width": WIDTH,
        "baseline": BASELINE,
        "bar_width": width - GAP,
        "bars": drawn,
        "par": drawn[bar_of(par, bars)],
        "me": None if own_moves is None else drawn[bar_of(own_moves, bars)],
    }


# The geometry of a profile's plot: each win's moves against par, and their running mean.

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
