"""Where the bars of a histogram stand in its picture. All is in whole numbers, which no language writes its own way."""

from math import ceil
from typing import Any

from leaderboards.scoring.spread import Histogram, bar_of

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
