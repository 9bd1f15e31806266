"""The exact search of one layout.

Playing up never does harm, and nor does building on a card that will not itself be built. That leaves one kind of
choice: cover a parent where it lies, which pins it there, or wait until it has moved. The search branches on that,
not on the order of moves, so it meets no position twice and needs no memory of them.
"""

from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import reduce
from heapq import heappop, heappush
from operator import or_

from games.engine.moves import Move, card_move
from games.solvers.budget import Budget, OutOfBudgetError
from games.solvers.fans.layout import ACES, ALL, BIT, CARD, GAPS, KINGS, Layout, each, runs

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


def stops(
    layout: Layout, budget: Budget, promise: Callable[[int], int], to_beat: Callable[[], int] = lambda: -1
) -> Iterator[tuple[int, Builds]]:
    """Each set of cards that can be just those up, and how.

    Below each set that it finds, it looks for the most that can be got up without one of that set's top cards. It looks
    first where `promise` is highest, and stops when that is no more than `to_beat`.
    """
    found, asked, limit = set[int](), set[int](), ALL
    queue: list[tuple[int, int]] = []
    while True:
        for up, builds in outcomes(layout, budget, limit):
            if up not in found:
                found.add(up)
                yield up, builds
                for top in each(up & ~(up >> 1) & ~layout.up):
                    if (fewer := up ^ top) not in asked:
                        asked.add(fewer)
                        heappush(queue, (-promise(fewer), fewer))
        if not queue or -queue[0][0] <= to_beat():
            return
        limit = heappop(queue)[1]


def moves_of(layout: Layout, builds: Builds, goal: int = ALL) -> Iterator[Move]:
    """The builds in order, with each card of `goal` played up as soon as it can be."""
    fans = [[BIT[card] for card in fan] for fan in layout.fans]
    tops = {fan[-1]: number for number, fan in enumerate(fans) if fan}
    up = layout.up

    def lift(card: int) -> str:
        number = tops.pop(card)
        fans[number].pop()
        if fans[number]:
            tops[fans[number][-1]] = number
        return f"t{number + 1}"

    def play_up() -> Iterator[Move]:
        nonlocal up
        while card := next((card for card in each((up + ACES) & goal) if card in tops), 0):
            up |= card
            yield card_move(lift(card), f"f{CARD[card].suit + 1}")

    yield from play_up()
    for cards in builds:
        for card in each(cards):
            if not card & up:
                target = fans.index([]) if card & KINGS else tops.pop(card << 1)
                yield card_move(lift(card), f"t{target + 1}")
                fans[target].append(card)
                tops[card] = target
                yield from play_up()
