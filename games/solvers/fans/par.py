"""The fewest builds that win a layout.

A *need* is a set of cards of which every win builds at least one. The smallest set that meets all known needs is a
lower bound. If building only those cards wins, it is the answer; if not, the failure shows one more need.
"""

from games.solvers.budget import Budget, OutOfBudgetError
from games.solvers.fans.layout import Layout
from games.solvers.fans.masks import ALL, each
from games.solvers.fans.search import Builds, built, find_builds, trimmed


def fewest_builds(layout: Layout, budget: Budget) -> Builds | None:
    best = find_builds(layout, budget)
    if best is None:
        return None
    best = trimmed(layout, budget, best)
    certain = layout.locked
    for card in each(built(best) & ~certain):
        if find_builds(layout, budget, allowed=ALL ^ card) is None:
            certain |= card
    needs: list[int] = []
    spare = 0
    while certain.bit_count() + spare < built(best).bit_count():
        chosen = _meeting(needs, spare, budget)
        if chosen is None:
            spare += 1
        elif (builds := find_builds(layout, budget, allowed=certain | chosen)) is not None:
            return builds
        else:
            needs.append(_need(layout, budget, certain | chosen))
            needs.sort(key=int.bit_count)
    return best


def _need(layout: Layout, budget: Budget, too_few: int) -> int:
    """Adds cards to `too_few` for as long as they still cannot win. Those left over are a need."""
    groups = [list(each(layout.movable & ~too_few))]
    need = 0
    while groups:
        group = groups.pop()
        if find_builds(layout, budget, allowed=too_few | sum(group)) is None:
            too_few |= sum(group)
        elif len(group) == 1:
            need |= group[0]
        else:
            groups += group[: len(group) // 2], group[len(group) // 2 :]
    return need


def _meeting(needs: list[int], most: int, spent: Budget) -> int | None:
    """At most `most` cards with one from every need."""
    if not needs:
        return 0
    if spent():
        raise OutOfBudgetError
    apart = covered = 0
    for need in needs:
        if not need & covered:
            apart += 1
            covered |= need
    if apart > most:
        return None
    tried = 0
    for card in each(needs[0]):
        rest = sorted((need & ~tried for need in needs if not need & card), key=int.bit_count)
        if (others := _meeting(rest, most - 1, spent)) is not None:
            return card | others
        tried |= card
    return None
