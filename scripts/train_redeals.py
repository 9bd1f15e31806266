"""Learns the chance to win on redealing, for every height of the foundations, and writes it for Tip.

With one redeal left that is the share of random layouts that come out. With two it is the mean, over random layouts,
of the best first table's entry that can be reached. It is all seeded integer arithmetic, so every run writes the same
file. It needs Numba (`pip install -e .[training]`), for which the search of `games.solvers.fans` is restated here
without the parts about kings and moves, and without the rare build of a held-back card whose child has gone up:

    python -m scripts.train_redeals [--layouts 60000]
"""

import argparse
import json
from itertools import product
from typing import Any, TypeVar, cast

import numpy as np
from numba import njit

from games.engine.cards import KING
from games.engine.rules.fans import FAN_SIZE
from games.solvers.fans.layout import ACES, ALL, KINGS, STRIDE, SUIT
from games.solvers.fans.plans import CERTAIN, SORTED_HEIGHTS, TABLES_FILE

Array = Any
SEED = 1
SLOTS = 67  # a single bit's remainder by 67 is unique to it
MOST_PENDING = 64
_Function = TypeVar("_Function")


def compiled(function: _Function) -> _Function:
    """Numba's own types lose the signature."""
    compiler: Any = njit
    return cast(_Function, compiler(function))


@compiled
def lay_out(cards: Array, random: Array, under: Array) -> tuple[int, int]:
    """Shuffles `cards` into fans and fills in `under`. Gives the top cards, and those worth building."""
    tops = movable = beneath = last = 0
    for place in range(len(cards)):
        random[0] = random[0] * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
        drawn = place + (np.int64(random[0] >> np.uint64(33)) * (len(cards) - place) >> 31)
        card = cards[drawn]
        cards[drawn], cards[place] = cards[place], card
        if place % FAN_SIZE == 0:
            tops, beneath, last = tops | last, 0, 0
        elif not beneath & card << 1:
            movable |= card
        under[card % SLOTS] = last
        beneath, last = beneath | card, card
    return tops | last, movable & ~KINGS


@compiled
def settle(under: Array, goal: int, free: int, gone: int, movable: int, eager: int) -> tuple[int, int]:
    """Makes every move that does no harm. The `eager` cards are built too, as if they pinned nothing."""
    while True:
        wanted = free & goal
        leaving = (wanted & ~(wanted + ACES) | free & free >> 1 & (eager | movable & (gone | ~movable) >> 1)) & ~gone
        if not leaving:
            return free, gone
        gone |= leaving
        while leaving:
            free |= under[(leaving & -leaving) % SLOTS]
            leaving &= leaving - 1


@compiled
def explore(under: Array, stack: Array, free: int, up: int, movable: int, goal: int, ends: Array) -> int:
    """-1 if just the `goal` cards can be got up. If not, fills `ends`, where it has room, with the most that can."""
    stack[0] = free, up, movable, 0
    pending, found = 1, 0
    while pending:
        pending -= 1
        free, gone, movable, waiting = stack[pending]
        free, gone = settle(under, goal, free, gone, movable, 0)
        up = free & goal & ~((free & goal) + ACES)
        if up == goal:
            return -1
        if len(ends) and is_new(up, ends, found):
            ends[found] = up
            found += 1
        choices = free & free >> 1 & movable & ~gone & ~waiting
        if choices:
            hope = settle(under, goal, free, gone, movable, movable & ~waiting)[0] & goal
            if hope == goal or (len(ends) and is_new(hope & ~(hope + ACES), ends, found)):
                card = choices & -choices
                stack[pending] = free, gone, movable, waiting | card
                stack[pending + 1] = free | under[card % SLOTS], gone | card, movable & ~(card << 1), waiting
                pending += 2
    return found


@compiled
def is_new(up: int, ends: Array, found: int) -> bool:
    covering = 0
    for index in range(found):
        covering += not up & ~ends[index]
    return not covering


@compiled
def height(up: int, suit: int) -> int:
    cards, count = up >> suit * STRIDE & SUIT, 0
    while cards >> count:
        count += 1
    return count


@compiled
def best_below(layout: Any, end: int, best: int, table: Array, ceiling: Array) -> int:
    """The best entry that can be reached by holding back cards of `end`, if it beats `best`."""
    under, stack, free, up, movable, no_ends = layout
    most = height(end, 0), height(end, 1), height(end, 2), height(end, 3)
    for a in range(most[0], height(up, 0) - 1, -1):
        for b in range(most[1], height(up, 1) - 1, -1):
            for c in range(most[2], height(up, 2) - 1, -1):
                if ceiling[a, b, c, most[3]] <= best:
                    break
                for d in range(most[3], height(up, 3) - 1, -1):
                    if table[a, b, c, d] > best:
                        goal = (1 << a | 1 << b + STRIDE | 1 << c + 2 * STRIDE | 1 << d + 3 * STRIDE) - ACES
                        if goal == end or explore(under, stack, free, up, movable, goal, no_ends) < 0:
                            best = table[a, b, c, d]
    return best


@compiled
def mean_chance(heights: Array, layouts: int, random: Array, table: Array, ceiling: Array) -> int:
    """The chance of a random layout, if `table` holds the chances of the redeal after it."""
    cards = np.array([1 << suit * STRIDE + rank for suit in range(4) for rank in range(heights[suit], KING)])
    up = ALL - cards.sum()
    under, stack = np.zeros(SLOTS, np.int64), np.zeros((MOST_PENDING, 4), np.int64)
    ends = np.zeros((KING + 1) ** 4 if table.any() else 0, np.int64)
    total = 0
    for _layout in range(layouts):
        tops, movable = lay_out(cards, random, under)
        found = explore(under, stack, up | tops, up, movable, ALL, ends)
        best = CERTAIN if found < 0 else 0
        for index in range(found - 1, -1, -1):
            best = best_below((under, stack, up | tops, up, movable, ends[:0]), ends[index], best, table, ceiling)
        total += best
    return (total + layouts // 2) // layouts


def next_table(last: list[int], layouts: int, random: Array) -> list[int]:
    by_heights = dict(zip(SORTED_HEIGHTS, last, strict=True))
    every_order = product(range(KING + 1), repeat=4)
    table = ceiling = np.array([by_heights[tuple(sorted(heights))] for heights in every_order]).reshape([KING + 1] * 4)
    for suit in range(4):
        ceiling = np.maximum.accumulate(ceiling, axis=suit)
    return [int(mean_chance(np.array(heights), layouts, random, table, ceiling)) for heights in SORTED_HEIGHTS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--layouts", type=int, default=60_000, help="random layouts for each entry of the first table")
    layouts = parser.parse_args().layouts
    random = np.array([SEED], np.uint64)
    one_left = next_table([0] * len(SORTED_HEIGHTS), layouts, random)
    two_left = next_table(one_left, layouts // 4, random)  # a mean of chances varies less than a share of wins
    TABLES_FILE.write_text(json.dumps([one_left, two_left], separators=(",", ":")) + "\n")


if __name__ == "__main__":
    main()
