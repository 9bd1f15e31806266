"""How good a plan is."""

from games.engine.cards import KING
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.slots import PILES

_COST = tuple(round(256 * (count + 1) ** 0.3) - 256 for count in range(KING * 4))


def value(plan: Plan) -> int | None:
    """The more wastes an unseen card could go on, the better. None if the plan cannot be carried out."""
    unseen, nexts, labels = plan
    left = [list(waste) for waste in labels]
    tops = {waste[-1]: index for index, waste in enumerate(labels) if waste}
    at, before, above = list(nexts), [0] * 4, [0] * 4
    blocks, inherited = [[0] * 4] * 4, [[0] * 4] * 4
    total, moving = 0, True
    while moving:
        moving = False
        for pile in PILES:
            slot = at[pile]
            while slot % KING:
                if unseen >> slot & 1:
                    first, second, third, fourth = sorted(blocks[pile])
                    total -= 50 * first + 8 * second + 3 * third + fourth
                    before[pile] |= 1 << slot
                elif slot in tops:
                    waste = tops.pop(slot)
                    left[waste].pop()
                    if left[waste]:
                        tops[left[waste][-1]] = waste
                    before[pile] = above[waste] = before[pile] | above[waste]
                    blocks[pile] = inherited[waste] = list(map(max, blocks[pile], inherited[waste]))
                    blocks[pile][waste] = _COST[before[pile].bit_count()]
                    moving = True
                else:
                    break
                slot += 1
            at[pile] = slot
    return None if tops else total
