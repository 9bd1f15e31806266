"""Why Tip makes a move, from the table and from what its plan means each card for."""

from games.engine.cards import KING, Card
from games.engine.messages import Message, _, rank_name
from games.engine.moves import TURN, Move, piles_of
from games.engine.position import Position
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.slots import RANK_OF
from games.solvers.calculation.table import HAND, ROUTES, WASTE_NAMES, Table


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
    return _for_waiting(card, position.top(WASTE_NAMES[waste]), plan, waste)


def _for_turning(position: Position, plan: Plan) -> Message:
    if held := Table.of(position).waste_moves():
        name = piles_of(held[0])[0]
        return _(
            "turn the next card: %(card)s could go up, but is better kept for the +%(step)d foundation",
            card=position.top(name),
            step=_step(plan.labels[WASTE_NAMES.index(name)][-1]),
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
