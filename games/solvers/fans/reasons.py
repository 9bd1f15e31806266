"""Why Tip makes a move, from the fan that it leaves and the builds that are planned."""

from games.engine.cards import Pile
from games.engine.messages import Message, _
from games.solvers.fans.layout import Layout
from games.solvers.fans.masks import ACES, BIT, CARD, KINGS, each
from games.solvers.fans.plans import Plan
from games.solvers.fans.search import Builds, built


def why_up(fan: Pile) -> Message:
    if len(fan) > 1:
        return _("%(card)s goes up, and frees the %(freed)s under it", card=fan[-1], freed=fan[-2])
    return _("%(card)s can go up", card=fan[-1])


def why_build(layout: Layout, fan: Pile, builds: Builds) -> Message:
    *under, card = fan
    if not under:
        kings = (king for cards in (*builds, layout.movable) for king in each(cards & KINGS))
        return _("empties a fan for %(king)s", king=CARD[next(kings)])
    freed = under[-1]
    ready = [buried for buried in under if BIT[buried] & layout.up + ACES]
    if freed in ready:
        return _("frees the %(freed)s under it, which can go up", freed=freed)
    if ready:
        return _("digs towards %(buried)s, which can go up", buried=ready[-1])
    if child := BIT[freed] >> 1 & built(builds):
        return _("frees the %(freed)s under it, as a place for %(child)s", freed=freed, child=CARD[child])
    if lower := [buried for buried in under if buried.suit == card.suit and buried.rank < card.rank]:
        return _("%(card)s must move, since the %(lower)s under it goes up first", card=card, lower=lower[-1])
    if BIT[freed] & built(builds):
        return _("frees the %(freed)s under it, which must move too", freed=freed)
    return _("frees the %(freed)s under it", freed=freed)


def why_stop(plan: Plan) -> Message:
    if plan.most_up > plan.goal.bit_count():
        return _("more could go up, but the cards left now have the best chance of coming out")
    return _("nothing more can go up") if plan.thorough else _("no way to get another card up is in sight")
