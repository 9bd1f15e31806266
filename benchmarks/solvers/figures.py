"""Figures with their 95% error bars."""

from collections.abc import Sequence
from math import ceil, sqrt
from statistics import fmean, stdev

Z = 1.96


def share_error(hits: int, tries: int) -> float:
    """Half of Wilson's interval, which stays honest near 0 and 1."""
    return Z * sqrt(hits * (tries - hits) / tries + Z**2 / 4) / (tries + Z**2)


def share(hits: int, tries: int) -> str:
    return f"{hits / tries:.2%} ± {100 * share_error(hits, tries):.2f} of {tries:,}"


def mean(seconds: Sequence[float]) -> str:
    middle, error = 1000 * fmean(seconds), 1000 * Z * stdev(seconds) / sqrt(len(seconds))
    digits = 2 if middle < 10 else 0
    return f"{middle:.{digits}f} ± {error:.{digits}f} ms"


def percentile(values: Sequence[float], part: float) -> float:
    return sorted(values)[min(len(values), max(1, ceil(part * len(values)))) - 1]


def tail(seconds: Sequence[float], part: float = 0.99) -> str:
    """A percentile, the range in which it may truly lie, and the worst."""
    error = Z * sqrt(part * (1 - part) / len(seconds))
    low, middle, high, worst = (1000 * percentile(seconds, at) for at in (part - error, part, part + error, 1))
    return f"{middle:.1f} ms ({low:.1f} to {high:.1f}), worst {worst:.0f} ms, of {len(seconds):,}"


def ratio(above: Sequence[float], below: Sequence[float]) -> str:
    """The ratio of two sums over the same deals."""
    times = sum(above) / sum(below)
    spread = stdev(one - times * other for one, other in zip(above, below, strict=True))
    return f"{times:.0f} ± {Z * spread / sqrt(len(below)) / fmean(below):.0f}"
