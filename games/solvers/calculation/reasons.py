"""Tip's plan in the table's terms, and its reasons. Where a move goes against the guide's advice, they say why."""

from games.engine.cards import KING, Card
from games.engine.messages import Message, _, rank_name
from games.engine.moves import TURN, Move, piles_of
from games.engine.position import HAND, Position
from games.engine.rules.calculation import FOUNDATIONS, WASTES
from games.solvers.calculation.advice import Advice
from games.solvers.calculation.plans import Plan
from games.solvers.calculation.table import RANK_OF, ROUTES, RankTable

_STEP_NAMES = ("step", "other")  # the values by which a reason names a foundation


def meant_for(position: Position, advice: Advice) -> dict[Card, str]:
    """The foundation for each waste card, and for the card that the advice moves."""
    if not advice.move or not advice.after.plans:
        return {}
    after = position if advice.move == TURN else position.moved(*piles_of(advice.move))
    meant = {card: FOUNDATIONS[slot // KING] for slot, card in _holders(after, advice.after.plans[0]).items()}
    source, target = piles_of(advice.move)
    return meant | ({position.piles[source][-1]: target} if target in FOUNDATIONS else {})


def foundations_in(reason: Message) -> tuple[str, ...]:
    steps = (reason.values.get(name) for name in _STEP_NAMES)
    return tuple(FOUNDATIONS[step - 1] for step in steps if isinstance(step, int))


def reason_for(position: Position, move: Move, plan: Plan) -> Message:
    """`plan` is the one for the table after the move."""
    if move == TURN:
        return _for_turning(position, plan)
    _source, foundation, waste = ROUTES[move]
    if waste is None:
        assert foundation is not None
        return _for_going_up(position, move, foundation + 1, plan)
    card, slot = position.piles[HAND][-1], plan.labels[waste][-1]
    if card.rank in map(RANK_OF.__getitem__, plan.nexts) and slot not in plan.nexts:
        return _for_keeping(position.moved(*piles_of(move)), plan, waste)
    if not position.piles[WASTES[waste]]:
        return _for_starting(card, plan, waste)
    return _for_covering(card, position.piles[WASTES[waste]][-1], plan, waste)


def _for_turning(position: Position, plan: Plan) -> Message:
    if not (held := RankTable.of(position).waste_moves()):
        return _("nothing can go up. Turn a card")
    name = piles_of(held[0])[0]
    card, waste = position.piles[name][-1], WASTES.index(name)
    open_slot = _open_slot(card, plan)
    named = {"card": card, "step": _step(plan.labels[waste][-1]), "other": _step(open_slot)}
    if twin := _holders(position, plan).get(open_slot):
        return _(
            "turn a card. %(card)s fits +%(other)d, but %(twin)s needs that place. Keep %(card)s for +%(step)d",
            twin=twin,
            **named,
        )
    return _(
        "turn a card. Keep %(card)s for +%(step)d, so that the next %(rank)s can go straight up on +%(other)d",
        rank=rank_name(card.rank),
        **named,
    )


def _for_keeping(after: Position, plan: Plan, waste: int) -> Message:
    """A card that could go up is laid on a waste."""
    card = after.piles[WASTES[waste]][-1]
    open_slot = _open_slot(card, plan)
    named = {"card": card, "step": _step(plan.labels[waste][-1]), "other": _step(open_slot)}
    if twin := _holders(after, plan).get(open_slot):
        return _(
            "%(card)s fits +%(other)d, but %(twin)s needs that place. Keep %(card)s for +%(step)d", twin=twin, **named
        )
    return _(
        "%(card)s fits +%(other)d, but so will the next %(rank)s. Keep this one for +%(step)d while there is room",
        rank=rank_name(card.rank),
        **named,
    )


def _for_going_up(position: Position, move: Move, step: int, plan: Plan) -> Message:
    source, target = piles_of(move)
    *under, card = position.piles[source]
    due = plan.due()
    if due and piles_of(due)[1] == target:
        follower = position.moved(source, target).top(piles_of(due)[0])
        return _("%(card)s goes up on +%(step)d, and %(next)s can follow", card=card, step=step, next=follower)
    if card.rank == KING:
        return _("%(card)s completes the +%(step)d foundation", card=card, step=step)
    if under:
        return _("%(card)s goes up on +%(step)d and frees %(freed)s", card=card, step=step, freed=under[-1])
    if source != HAND:
        return _("%(card)s goes up on +%(step)d and empties a waste pile", card=card, step=step)
    needed = rank_name(RANK_OF[plan.nexts[step - 1]])
    return _("%(card)s goes up on +%(step)d. Next there: %(rank)s", card=card, step=step, rank=needed)


def _for_starting(card: Card, plan: Plan, waste: int) -> Message:
    if card.rank == KING:
        return _("kings go up last, so %(card)s belongs at the bottom of a waste pile", card=card)
    slot, others = plan.labels[waste][-1], [slots for pile, slots in enumerate(plan.labels) if pile != waste]
    named = {"card": card, "step": _step(slot)}
    if not all(others):
        return _("%(card)s is for +%(step)d later on, and blocks nothing here", **named)
    if all(any(_distance(other, plan) < _distance(slot, plan) for other in slots) for slots in others):
        return _(
            "%(card)s is for +%(step)d. Use the last empty pile: every other has a card that is needed sooner", **named
        )
    return _("%(card)s is for +%(step)d. Use the last empty pile, and save the room on the others for later", **named)


def _for_covering(card: Card, covered: Card, plan: Plan, waste: int) -> Message:
    *_lower, under, slot = plan.labels[waste]
    named = {"card": card, "covered": covered, "step": _step(slot)}
    if under == slot + 1:
        return _("%(card)s goes right before %(covered)s on +%(step)d", **named)
    if card.rank == covered.rank == KING:
        return _("kings go up last, so %(card)s can lie on %(covered)s", card=card, covered=covered)
    if all(RANK_OF[lower] == KING for lower in plan.labels[waste][:-1]):
        if not plan.table(0).stock()[KING]:
            return _("no more kings will come, so %(card)s can wait on %(covered)s until +%(step)d needs it", **named)
        return _("%(card)s is for +%(step)d. The kings' pile can take it, since kings go up last", **named)
    if _step(under) == _step(slot):
        return _("+%(step)d needs %(card)s before %(covered)s", **named)
    named["other"] = _step(under)
    if card.rank == KING:
        return _(
            "%(card)s can cover %(covered)s, since the plan is to finish +%(step)d first. +%(other)d can wait", **named
        )
    if _distance(slot, plan) <= _distance(under, plan):
        return _("+%(step)d needs %(card)s no later than +%(other)d needs %(covered)s", **named)
    if not all(plan.labels):
        return _(
            "%(covered)s is needed sooner, but a pile stays empty. +%(other)d can wait until %(card)s is on +%(step)d",
            **named,
        )
    return _(
        "%(covered)s is needed sooner, but no pile is empty. +%(other)d can wait until %(card)s is on +%(step)d",
        **named,
    )


def _holders(position: Position, plan: Plan) -> dict[int, Card]:
    """The waste card that is meant for each slot."""
    piles = zip(plan.labels, map(position.piles.__getitem__, WASTES), strict=True)
    return {slot: card for slots, cards in piles for slot, card in zip(slots, cards, strict=True)}


def _open_slot(card: Card, plan: Plan) -> int:
    return next(slot for slot in plan.nexts if RANK_OF[slot] == card.rank)


def _step(slot: int) -> int:
    """What the slot's foundation rises by, which is how the table names it."""
    return slot // KING + 1


def _distance(slot: int, plan: Plan) -> int:
    return slot - plan.nexts[slot // KING]
