"""What a review says of one entry, given the moments before and after it."""

from games.engine.cards import KING
from games.engine.messages import Message, _
from games.engine.moves import REDEAL, Move, piles_of
from games.engine.position import is_foundation
from games.solvers.answers import Remark
from games.solvers.fans.chances import CERTAIN, chance
from games.solvers.fans.layout import Layout
from games.solvers.fans.moments import Moment

# A fall in the chance is worth a remark from one point, if that is also a tenth of what there was.
LEAST_FALL, LEAST_SHARE = CERTAIN // 100, 10
UNLUCKY_SHARE = 4  # a redeal is bad luck when it takes a quarter of the chance


def on_card_move(at: int, move: Move, before: Moment, after: Moment) -> Remark | None:
    if before.plan.wins and after.plan.wins is False:
        cause = _cause(move, before)
        if after.lost:
            return Remark(at, "lost", _("this lost the game: %(cause)s", cause=cause), before.best_line())
        return Remark(at, "mistake", _("this gave away a sure win: %(cause)s", cause=cause), before.best_line())
    if not (before.position.redeals and after.plan.thorough and _fell(before.plan.chance, after.plan.chance)):
        return None
    source, target = piles_of(move)
    possible, left = before.plan.goal.bit_count(), after.plan.most_up
    if is_foundation(target):
        cause = _("the redeal would have been better with %(card)s held back", card=before.position.top(source))
    elif left < possible:
        cause = _("after this at most %(left)d could be up; %(possible)d were possible", left=left, possible=possible)
    else:
        cause = _("other cards could have gone up, for a better redeal")
    return Remark(at, "mistake", _with_chances(cause, before.plan.chance, after.plan.chance), _line(before))


def on_redeal(at: int, before: Moment, after: Moment) -> list[Remark]:
    """First what the player chose, then what the cards did."""
    remarks = []
    up, possible = before.position.cards_up, before.plan.goal.bit_count()
    expected = chance(Layout.of(before.position).up, before.position.redeals)
    if before.plan.wins:
        text = _("you redealt a layout that could be won, like this")
        remarks.append(Remark(at, "mistake", text, before.best_line()))
    elif before.plan.chance > expected:
        text = _("you redealt with %(up)d up; %(possible)d were possible, like this", up=up, possible=possible)
        remarks.append(Remark(at, "mistake", text, _line(before)))
    if after.lost:
        text = _("the last layout could not be won; about %(chance)d%% of such layouts can", chance=_percent(expected))
        remarks.append(Remark(at, "bad_luck", text))
    elif after.plan.thorough and _fell(expected, after.plan.chance, UNLUCKY_SHARE):
        cause = _("the new layout was a poor one, with at most %(most)d up", most=after.plan.most_up)
        remarks.append(Remark(at, "bad_luck", _with_chances(cause, expected, after.plan.chance)))
    return remarks


def _cause(move: Move, before: Moment) -> Message:
    """A build does harm in only two ways: it pins the card that it covers, or it fills an empty fan."""
    card, parent = map(before.position.top, piles_of(move))
    if card and card.rank == KING:
        return _("%(card)s took the empty fan that another king needed", card=card)
    return _("%(parent)s had to move before %(card)s covered it", parent=parent, card=card)


def _line(moment: Moment) -> tuple[Move, ...]:
    return (*moment.best_line(), REDEAL)


def _fell(before: int, after: int, share: int = LEAST_SHARE) -> bool:
    return before - after >= max(LEAST_FALL, before // share)


def _with_chances(cause: Message, before: int, after: int) -> Message:
    return _(
        "%(cause)s (the chance fell from %(before)d%% to %(after)d%%)",
        cause=cause,
        before=_percent(before),
        after=_percent(after),
    )


def _percent(parts: int) -> int:
    return (100 * parts + CERTAIN // 2) // CERTAIN
