"""The exact search of one layout.

Playing up never does harm, and nor does building on a card that will not itself be built. That leaves one kind of
choice: cover a parent where it lies, which pins it there, or wait until it has moved. The search branches on that,
not on the order of moves, so it meets no position twice and needs no memory of them.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from operator import or_

from games.solvers.budget import Budget, OutOfBudgetError
from games.solvers.fans.layout import Layout
from games.solvers.fans.masks import ACES, ALL, GAPS, KINGS, each, runs

Builds = tuple[int, ...]  # sets of cards to build, one set after the other, playing up in between


def built(builds: Builds) -> int:
    return reduce(or_, builds, 0)


def find_builds(layout: Layout, budget: Budget, goal: int = ALL, allowed: int = ALL) -> Builds | None:
    """A way to have just the `goal` cards up, building only `allowed` ones, if there is any."""
    waiting = 0
    if goal == ALL:
        if layout.locked & ~(layout.movable & allowed):
            return None
        waiting = layout.locked >> 1
    for up, builds in _explore(layout, budget, goal, allowed, waiting, goal.__eq__):
        if up == goal:
            return builds
    return None


def trimmed(layout: Layout, budget: Budget, builds: Builds, goal: int = ALL) -> Builds:
    """A way to the same goal with some of these builds. If the budget lasts, none of them can be spared."""
    kept = built(builds)
    with suppress(OutOfBudgetError):
        for card in each(kept & ~layout.locked if goal == ALL else kept):
            if card & kept and (fewer := find_builds(layout, budget, goal, kept ^ card)) is not None:
                builds, kept = fewer, built(fewer)
    return builds


def outcomes(layout: Layout, budget: Budget, limit: int = ALL) -> Iterator[tuple[int, Builds]]:
    """Sets of cards within `limit` that can be got up, and how. Any other such set is part of one of these."""
    largest: list[int] = []

    def is_new(up: int) -> bool:
        return all(up & ~other for other in largest)

    for up, builds in _explore(layout, budget, limit, ALL, 0, is_new):
        if is_new(up):
            largest[:] = [*(other for other in largest if other & ~up), up]
            yield up, builds


def _relax(layout: Layout, goal: int, free: int, gone: int, movable: int, waiting: int) -> tuple[int, int]:
    """`free` and `gone` at the end of an easier game, in which a build pins nothing and an empty fan holds any number
    of kings. What stays down even then stays down in the real game."""
    uncovered, eager = layout.uncovered, movable & ~waiting
    while True:
        wanted = free & goal
        leaving = (wanted & ~(wanted + ACES) | free & (eager & free >> 1 | movable & gone >> 1)) & ~gone
        if not leaving:
            return free, gone
        gone |= leaving
        free |= uncovered(leaving)


def _explore(
    layout: Layout, spent: Budget, goal: int, allowed: int, waiting: int, promising: Callable[[int], bool]
) -> Iterator[tuple[int, Builds]]:
    """The cards up at each point of choice, and how. It goes no deeper where the most to hope for is not `promising`.

    A `waiting` card is not built until its parent has moved. A waiting king lets other kings fill the empty fans.
    """
    uncovered = layout.uncovered
    # A pinned card never needs to move, as it can follow its child up. The lowest card that is held back cannot.
    pinnable = ~(goal << 1 & ~goal)
    stack: list[tuple[int, int, int, int, Builds]] = [(layout.free, layout.up, layout.movable & allowed, waiting, ())]
    while stack:
        if spent():
            raise OutOfBudgetError
        free, gone, movable, waiting, builds = stack.pop()
        while True:
            wanted = free & goal
            up = wanted & ~(wanted + ACES)
            leaving = up & ~gone
            if not leaving:
                ready = free & movable & ~(gone | (gone & ~up) << 1)
                leaving = ready & (free & ALL & (gone | ~movable)) >> 1
                if not leaving and ready & KINGS and layout.gaps(gone, up) >= (movable & KINGS & ~gone).bit_count():
                    leaving = ready & KINGS
                if not leaving:
                    break
                builds += (leaving,)
            gone |= leaving
            free |= uncovered(leaving)
        yield up, builds

        gaps = layout.gaps(gone, up) if movable & KINGS else 0
        free = free & ALL | ((KINGS & ~waiting) << 1 if gaps else 0)
        choices = ready & ~waiting & free >> 1
        if not choices:
            continue
        hope, left = _relax(layout, goal, free, gone, movable, waiting & ~KINGS)
        if runs(hope & goal) & KINGS & ~up & (movable if gaps else gone):  # a king gives its fan back
            hope, left = _relax(layout, goal, hope | GAPS, left, movable, waiting & ~KINGS)
        if not promising(runs(hope & goal)):
            continue
        card = choices & -choices
        stack.append((free, gone, movable, waiting | card, builds))
        if card & KINGS and gaps == 1:
            waiting &= ~KINGS
        stack.append((free | uncovered(card), gone | card, movable & ~(card << 1 & pinnable), waiting, (*builds, card)))
