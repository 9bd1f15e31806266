"""A deal with all its cards known: whether it can be won, and with how few builds."""

from games.engine.deal import Deal, split
from games.engine.moves import REDEAL, Move
from games.engine.rules.fans import FAN_SIZE
from games.solvers.budget import Budget, OutOfBudgetError, steps
from games.solvers.fans.layout import ALL, BIT, Layout, each
from games.solvers.fans.plans import DECIDING_STEPS, best_plan
from games.solvers.fans.search import Builds, built, find_builds, moves_of, outcomes, stops, trimmed


def layout_of(deal: Deal, redealt: int, up: int) -> Layout:
    """The table after so many redeals, of which the last was made with these cards up."""
    if not redealt:
        return Layout(deal.game, deal.fans)
    return Layout(deal.game, split([card for card in deal.redeals[redealt - 1] if not BIT[card] & up], FAN_SIZE))


def winning_moves(deal: Deal, budget: Budget) -> tuple[Move, ...] | None:
    """A win, if there is any. Each card held back gives another layout, so every set that can be got up is tried."""
    lost = set[tuple[int, int]]()

    def win_from(redealt: int, up: int) -> tuple[Move, ...] | None:
        layout = layout_of(deal, redealt, up)
        if (builds := find_builds(layout, budget)) is not None:
            return tuple(moves_of(layout, builds))
        if redealt < len(deal.redeals):
            for goal, builds in stops(layout, budget, int.bit_count):
                if (redealt + 1, goal) not in lost and (rest := win_from(redealt + 1, goal)):
                    return (*moves_of(layout, builds, goal), REDEAL, *rest)
        lost.add((redealt, up))
        return None

    return win_from(0, 0)


def best_plans_win(deal: Deal) -> bool:
    """Whether Tip's plans come out, without the cost of asking for each move."""
    up = 0
    for redealt in range(len(deal.redeals) + 1):
        plan = best_plan(layout_of(deal, redealt, up), len(deal.redeals) - redealt, steps(DECIDING_STEPS))
        if plan.wins:
            return True
        up = plan.goal
    return False


def most_cards_win(deal: Deal) -> bool:
    """Whether every way of getting the most cards up from each layout wins, as the guides promise."""
    budget = steps(DECIDING_STEPS)

    def wins_from(redealt: int, up: int) -> bool:
        layout = layout_of(deal, redealt, up)
        if find_builds(layout, budget) is not None:
            return True
        if redealt == len(deal.redeals):
            return False
        reached = [up for up, _builds in outcomes(layout, budget)]
        most = max(map(int.bit_count, reached))
        return all(wins_from(redealt + 1, up) for up in reached if up.bit_count() == most)

    try:
        return wins_from(0, 0)
    except OutOfBudgetError:
        return False


def fewest_builds(layout: Layout, budget: Budget, goal: int = ALL) -> Builds | None:
    """A *need* is a set of cards of which every win builds at least one. The smallest set that meets all known needs
    is a lower bound. If building only those cards wins, it is the answer; if not, the failure shows one more need."""
    best = find_builds(layout, budget, goal)
    if best is None:
        return None
    best = trimmed(layout, budget, best, goal)
    certain = layout.locked if goal == ALL else 0
    for card in each(built(best) & ~certain):
        if find_builds(layout, budget, goal, ALL ^ card) is None:
            certain |= card
    needs: list[int] = []
    spare = 0
    while certain.bit_count() + spare < built(best).bit_count():
        chosen = _meeting(needs, spare, budget)
        if chosen is None:
            spare += 1
        elif (builds := find_builds(layout, budget, goal, certain | chosen)) is not None:
            return builds
        else:
            needs.append(_need(layout, budget, goal, certain | chosen))
            needs.sort(key=int.bit_count)
    return best


def _need(layout: Layout, budget: Budget, goal: int, too_few: int) -> int:
    """Adds cards to `too_few` for as long as they still cannot win. Those left over are a need."""
    groups = [list(each(layout.movable & ~too_few))]
    need = 0
    while groups:
        group = groups.pop()
        if find_builds(layout, budget, goal, too_few | sum(group)) is None:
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
