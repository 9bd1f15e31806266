"""Tip for the fan games. No move in them can be taken back by another, so it cannot go round in circles."""

from bisect import bisect_left
from collections.abc import Sequence

from games.engine.cards import Pile
from games.engine.catalog import GAMES
from games.engine.messages import Message, _
from games.engine.moves import REDEAL, Move, piles_of
from games.engine.position import Position
from games.engine.sight import Sight
from games.solvers.aims import why_dig, with_aim
from games.solvers.answers import Tip
from games.solvers.budget import Budget, OutOfBudgetError, steps
from games.solvers.fans.layout import ACES, BIT, CARD, KINGS, Layout, each
from games.solvers.fans.plans import DECIDING_STEPS, Plan, best_plan
from games.solvers.fans.search import Builds, built, find_builds, moves_of


def tip(sight: Sight) -> Tip:
    position = sight.position
    if position.won:
        return Tip(None, _("the game is won"))
    layout, budget = Layout.of(position), steps(DECIDING_STEPS)
    plan = best_plan(layout, position.redeals, budget)
    move, reason = _next_move(position, layout, plan)
    if plan.wins or position.redeals:
        return Tip(move, reason)
    if plan.wins is None:
        return Tip(move, _("Tip sees no way to win, but this looks best: %(reason)s", reason=reason))
    return _lost(sight, move, reason, budget)


def _next_move(position: Position, layout: Layout, plan: Plan) -> tuple[Move | None, Message]:
    if plan.goal == layout.up:
        if position.redeals:
            return REDEAL, _("%(reason)s. Redeal", reason=_why_stop(plan))
        return next(iter(GAMES[position.game].legal_moves(position)), None), _why_stop(plan)
    if move := next(moves_of(layout, (), plan.goal), None):
        return move, _why_up(position.piles[piles_of(move)[0]])
    builds = plan.lean_builds(layout)
    line = list(moves_of(layout, builds, plan.goal))
    fan = position.piles[piles_of(line[0])[0]]
    if ready := [buried for buried in fan[:-1] if BIT[buried] & layout.up + ACES & plan.goal]:
        return line[0], why_dig(fan, ready[-1])
    return line[0], with_aim(_why_build(layout, fan, builds), position, line)


def _lost(sight: Sight, move: Move | None, reason: Message, budget: Budget) -> Tip:
    history = sight.history()
    since_dealt, undo = len(history) - 1, None
    text = _("you can no longer win. For now: %(reason)s", reason=reason)
    try:
        winnable = _count_winnable(history, budget)
    except OutOfBudgetError:
        return Tip(move, text, lost=True)
    if winnable:
        undo = len(history) - winnable
    elif sight.moves[: len(sight.moves) - since_dealt][-1:] == (REDEAL,):
        # Before the last redeal, all that the player knew still left a chance.
        text = _(
            "this redeal left no way to win. With other cards up, it would fall differently. For now: %(reason)s",
            reason=reason,
        )
        undo = since_dealt + 1
    return Tip(move, text, lost=True, undo=undo)


def _count_winnable(history: Sequence[Position], budget: Budget) -> int:
    """How many positions can be won, from the first on. Playing up never loses, so only builds are asked about."""
    built_at = [at for at in range(len(history) - 1) if history[at].cards_up == history[at + 1].cards_up]
    count = bisect_left(built_at, True, key=lambda at: find_builds(Layout.of(history[at]), budget) is None)
    return built_at[count - 1] + 1 if count else 0


def _why_up(fan: Pile) -> Message:
    if len(fan) > 1:
        return _("%(card)s goes up and frees %(freed)s", card=fan[-1], freed=fan[-2])
    return _("%(card)s can go up", card=fan[-1])


def _why_build(layout: Layout, fan: Pile, builds: Builds) -> Message:
    *under, card = fan
    if not under:
        kings = (king for cards in (*builds, layout.movable) for king in each(cards & KINGS))
        return _("this empties a fan for %(king)s", king=CARD[next(kings)])
    freed = under[-1]
    if child := BIT[freed] >> 1 & built(builds):
        return _("then %(next)s can go on %(freed)s", freed=freed, next=CARD[child])
    if lower := [buried for buried in under if buried.suit == card.suit and buried.rank < card.rank]:
        return _("%(card)s has to move, since %(lower)s must go up before it", card=card, lower=lower[-1])
    if BIT[freed] & built(builds):
        return _("this frees %(freed)s, which has to move too", freed=freed)
    return _("this frees %(freed)s", freed=freed)


def _why_stop(plan: Plan) -> Message:
    if plan.most_up > plan.goal.bit_count():
        return _("more cards could go up, but your chance is best if they stay")
    return _("nothing more can go up") if plan.thorough else _("Tip sees no way to get more cards up")
