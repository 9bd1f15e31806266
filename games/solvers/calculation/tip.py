"""Tip: the advice for the moves that stand, in words, and the way back when the game is lost."""

from games.engine.cards import KING, Card
from games.engine.messages import Message, _, rank_name
from games.engine.moves import TURN, Move, piles_of
from games.engine.position import HAND, Position
from games.engine.rules.calculation import WASTES
from games.engine.sight import Sight
from games.solvers.answers import Tip
from games.solvers.budget import OutOfBudgetError, steps
from games.solvers.calculation.advice import Trail, advise, outlook_after, outlook_of, trail_of
from games.solvers.calculation.exact import way_on
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.simple_player import simple_move
from games.solvers.calculation.table import RANK_OF, ROUTES, RankTable

UNDO_STEPS = 2_000


def tip(sight: Sight) -> Tip:
    if sight.position.won:
        return Tip(None, _("the game is won"))
    table, trail = RankTable.of(sight.position), trail_of(sight)
    advice = advise(outlook_after(trail) if trail else outlook_of(table))
    if advice.move and advice.after.plans:
        return Tip(advice.move, reason_for(sight.position, advice.move, advice.after.plans[0]))
    move = advice.move or _for_most_cards(table)
    if not advice.lost:
        return Tip(move, _("no way to win is in sight, but the game is not known to be lost"))
    if move:
        reason = _("the game can no longer be won: however the stock lies, the wastes cannot be emptied")
    else:
        reason = _("the game can no longer be won: no move is left")
    return Tip(move, reason, lost=True, undo=_undos(trail) if trail else None)


def _for_most_cards(table: RankTable) -> Move | None:
    return simple_move(table) or (TURN if any(table.stock()) else None)


def _undos(trail: Trail) -> int:
    """How many moves to take back. The player has seen the cards that were turned since, and they will come again."""
    budget = steps(UNDO_STEPS)
    for kept in range(len(trail) - 1, 0, -1):
        outlook = outlook_after(trail[:kept])
        coming = [step for step in trail[kept:] if isinstance(step, int)]
        try:
            if not outlook.lost and way_on(outlook.table, coming, budget) is not None:
                return len(trail) - kept
        except OutOfBudgetError:
            return len(trail) - kept
    return len(trail)


def reason_for(position: Position, move: Move, plan: Plan) -> Message:
    """`plan` is the one for the table after the move."""
    if move == TURN:
        return _for_turning(position, plan)
    _source, foundation, waste = ROUTES[move]
    if waste is None:
        assert foundation is not None
        return _for_going_up(position, move, _step(KING * foundation), plan)
    card, slot = position.piles[HAND][-1], plan.labels[waste][-1]
    if card.rank in map(RANK_OF.__getitem__, plan.nexts) and slot not in plan.nexts:
        return _(
            "%(card)s could go up now, but is better kept for the +%(step)d foundation", card=card, step=_step(slot)
        )
    return _for_waiting(card, position.top(WASTES[waste]), plan, waste)


def _for_turning(position: Position, plan: Plan) -> Message:
    if held := RankTable.of(position).waste_moves():
        name = piles_of(held[0])[0]
        return _(
            "turn the next card: %(card)s could go up, but is better kept for the +%(step)d foundation",
            card=position.top(name),
            step=_step(plan.labels[WASTES.index(name)][-1]),
        )
    return _("nothing can go up: turn the next card")


def _for_going_up(position: Position, move: Move, step: int, plan: Plan) -> Message:
    source, target = piles_of(move)
    *under, card = position.piles[source]
    due = plan.due()
    if due and piles_of(due)[1] == target:
        follower = position.moved(source, target).top(piles_of(due)[0])
        return _(
            "%(card)s goes up on the +%(step)d foundation, and %(next)s can follow", card=card, step=step, next=follower
        )
    if card.rank == KING:
        return _("%(card)s completes the +%(step)d foundation", card=card, step=step)
    if under:
        return _(
            "%(card)s goes up on the +%(step)d foundation, and frees the %(freed)s under it",
            card=card,
            step=step,
            freed=under[-1],
        )
    if source != HAND:
        return _("%(card)s goes up on the +%(step)d foundation, and empties its waste", card=card, step=step)
    needed = rank_name(RANK_OF[plan.nexts[step - 1]])
    return _("%(card)s goes up on the +%(step)d foundation; next there: %(rank)s", card=card, step=step, rank=needed)


def _for_waiting(card: Card, covered: Card | None, plan: Plan, waste: int) -> Message:
    slot = plan.labels[waste][-1]
    step = _step(slot)
    if covered is None:
        if card.rank == KING:
            return _("kings go up last, so %(card)s belongs at the bottom of a waste", card=card)
        return _("%(card)s covers nothing here, and can wait for the +%(step)d foundation", card=card, step=step)
    under = plan.labels[waste][-2]
    both = {"card": card, "covered": covered, "step": step}
    if under == slot + 1:
        return _("%(card)s can go up right before this %(covered)s, on the +%(step)d foundation", **both)
    if card.rank == covered.rank == KING:
        return _("kings go up last, so %(card)s can lie on %(covered)s", card=card, covered=covered)
    if _step(under) == step:
        return _("the +%(step)d foundation needs %(card)s before this %(covered)s", **both)
    if _distance(slot, plan) < _distance(under, plan):
        return _(
            "the +%(step)d foundation needs %(card)s sooner than the +%(other)d foundation needs this %(covered)s",
            other=_step(under),
            **both,
        )
    return _("%(card)s must wait for the +%(step)d foundation, and is least in the way on this %(covered)s", **both)


def _step(slot: int) -> int:
    """What the slot's foundation rises by, which is how the table names it."""
    return slot // KING + 1


def _distance(slot: int, plan: Plan) -> int:
    return slot - plan.nexts[slot // KING]
