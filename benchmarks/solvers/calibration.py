"""Whether stated chances come true."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Sequence
from statistics import fmean

from benchmarks.solvers.figures import share_error
from benchmarks.solvers.rows import Row

EDGES = (0.05, 0.1, 0.2, 0.35, 0.6)
WIDER = 1.5  # than a 95% bar, since one of many bins would often fall outside that by luck alone


def calibration_row(name: str, forecasts: Iterable[tuple[float, bool]], edges: Sequence[float] = EDGES) -> Row:
    """Each forecast is a stated chance, and whether its game was then won. No two may be of one game."""
    bins = defaultdict(list)
    for chance, won in forecasts:
        bins[bisect(edges, chance)].append((chance, won))
    parts, met = [], True
    for _bin, found in sorted(bins.items()):
        stated, wins = fmean(chance for chance, _won in found), sum(won for _chance, won in found)
        error = share_error(wins, len(found))
        met &= abs(wins / len(found) - stated) <= WIDER * error
        parts.append(f"{100 * stated:.1f} → {100 * wins / len(found):.1f} ± {100 * error:.1f}")
    return Row(f"chances, {name}", "stated % → won %, within 3 standard errors", "; ".join(parts), met)
