"""The foundations with which a player can stop and redeal, cards held back included."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush

from games.solvers.budget import Budget
from games.solvers.fans.layout import Layout
from games.solvers.fans.masks import ALL, each
from games.solvers.fans.search import Builds, outcomes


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
