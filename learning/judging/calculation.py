"""The stock is hidden, so a placing has a chance and no proof: that of a player who follows Tip from there.

The chance that a review states is quick to get, but can be far out on a crowded table. So it only picks the positions
that are worth playing out.
"""

from collections.abc import Iterator
from itertools import chain
from random import Random
from statistics import fmean

from games.engine.cards import PACK, Pile
from games.engine.messages import Message, _
from games.engine.moves import TURN, Move, piles_of
from games.engine.position import Position, is_foundation
from games.solvers.calculation.advice import Outlook, advice_along, advise, follow, outlook_of
from games.solvers.calculation.reasons import reason_for
from games.solvers.calculation.review import chance_of
from games.solvers.calculation.simple_player import simple_move
from games.solvers.calculation.table import RankTable, ranks_of
from learning.judging.base import Judge, Line

ORDERS_PLAYED = 40  # of the stock, after each placing


class CalculationJudge(Judge):
    deals_at_a_time = 12

    def chance(self, position: Position, move: Move) -> float | None:
        advice = advise(_after(position, move))
        return chance_of(advice) if advice.lost or advice.worth is not None else None

    def share_won(self, position: Position, move: Move) -> float | None:
        return fmean(tip_wins(position, move, stock) for stock in orders_of(position, ORDERS_PLAYED))

    def line(self, position: Position, move: Move, *, is_right: bool) -> Line:
        orders = list(orders_of(position, ORDERS_PLAYED))
        stock = next((stock for stock in orders if tip_wins(position, move, stock) == is_right), orders[0])
        return Line((move, *_played_on(_after(position, move), stock)), stock)

    def merit(self, position: Position, line: Line) -> Message | None:
        plans = _after(position, move := line.moves[0]).plans
        return reason_for(position, move, plans[0]) if plans else None

    def harm(self, position: Position, move: Move) -> Message:
        source, target = piles_of(move)
        card, covered = position.top(source), position.top(target)
        if is_foundation(target):
            return _("%(card)s fits here, but is needed more on another foundation", card=card)
        if covered is None:
            return _("%(card)s takes an empty waste pile that is needed later", card=card)
        return _("%(card)s buries %(covered)s", card=card, covered=covered)


def orders_of(position: Position, count: int, seed: int = 0) -> Iterator[Pile]:
    """Of the stock. Every placing meets the same ones."""
    shown = set(chain(*position.piles.values()))
    unseen, chance = [card for card in PACK if card not in shown], Random(seed)
    return (tuple(chance.sample(unseen, len(unseen))) for _order in range(count))


def tip_wins(position: Position, move: Move, stock: Pile) -> bool:
    *_earlier, last = advice_along(_after(position, move), ranks_of(stock))
    return last.after.table.won


def _after(position: Position, move: Move) -> Outlook:
    return follow(outlook_of(RankTable.of(position)), move)


def _played_on(outlook: Outlook, stock: Pile) -> Iterator[Move]:
    """Where Tip gives up, the simple player goes on until no move is left, so that the loss can be seen."""
    cards = iter(stock)
    while move := advise(outlook).move or simple_move(outlook.table) or (TURN if any(outlook.table.stock()) else None):
        yield move
        outlook = outlook.turned(next(cards).rank) if move == TURN else follow(outlook, move)


JUDGE = CalculationJudge()
