"""The learned chance to win on redealing, which `scripts/train_redeals.py` writes.

A redeal shuffles all that is left and the suits are alike, so it depends only on the sorted heights of the
foundations. Trefoil and La Belle Lucie redeal in the same way and share the tables.
"""

import json
from functools import cache
from itertools import combinations_with_replacement
from pathlib import Path

from games.engine.cards import KING, SUITS
from games.solvers.fans.masks import ALL, heights_of

CERTAIN = 10_000  # chances are counted in parts of this
TABLES_FILE = Path(__file__).with_name("chances.json")
SORTED_HEIGHTS = tuple(combinations_with_replacement(range(KING + 1), len(SUITS)))

_Table = dict[tuple[int, ...], int]


def chance(up: int, redeals: int) -> int:
    """The chance to win for a player who stops with these cards up and so many redeals left."""
    if not redeals:
        return CERTAIN if up == ALL else 0
    return _table(redeals)[tuple(sorted(heights_of(up)))]


def ceiling(up: int, redeals: int) -> int:
    """The best chance with these cards up or only some of them."""
    return _ceilings(redeals)[tuple(sorted(heights_of(up)))]


@cache
def _table(redeals: int) -> _Table:
    return dict(zip(SORTED_HEIGHTS, json.loads(TABLES_FILE.read_text())[redeals - 1], strict=True))


@cache
def _ceilings(redeals: int) -> _Table:
    best: _Table = {}
    for heights, own in _table(redeals).items():
        lower = ((*heights[:suit], height - 1, *heights[suit + 1 :]) for suit, height in enumerate(heights))
        best[heights] = max(own, *(best.get(fewer, 0) for fewer in lower))
    return best
