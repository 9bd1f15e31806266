"""What a review says of one entry, given the moments before and after it."""

from __future__ import annotations

from typing import NamedTuple

from games.engine.messages import Message, _
from games.engine.moves import TURN, Move, piles_of
from games.engine.position import Position, is_foundation
from games.solvers.answers import Remark
from games.solvers.calculation.advice import Advice, advise
from games.solvers.calculation.chances import chance_of
from games.solvers.calculation.outlook import Outlook
from games.solvers.calculation.reasons import reason_for
from games.solvers.calculation.table import HAND

LEAST_MISTAKE, LEAST_BAD_LUCK = 0.05, 0.1  # the falls in the chance that are worth a remark


class Moment(NamedTuple):
    position: Position
    outlook: Outlook
    advice: Advice
    chance: float

    @classmethod
    def of(cls, position: Position, outlook: Outlook) -> Moment:
        advice = advise(outlook)
        return cls(position, outlook, advice, chance_of(advice))

    def best_line(self) -> tuple[Move, ...]:
        """Tip's moves until the card in hand is placed, or up to a turn: they show no new card."""
        advice, moves = self.advice, []
        while advice.move and advice.move != TURN:
            moves.append(advice.move)
            if piles_of(advice.move)[0] == HAND:
                break
            advice = advise(advice.after)
        return tuple(moves)


def on_turn(at: int, before: Moment, after: Moment) -> Remark | None:
    """A waste card can go up after a turn as well as before it, so a turn is never a bad move."""
    card = after.position.top(HAND)
    if after.advice.lost and not before.advice.lost:
        text = _("%(card)s came when there was no place for it, and the game could not be won", card=card)
        return Remark(at, "bad_luck", text)
    if before.chance - after.chance >= LEAST_BAD_LUCK:
        return Remark(at, "bad_luck", _with_fall(_("%(card)s came at a bad time", card=card), before, after))
    return None


def on_card_move(at: int, move: Move, before: Moment, after: Moment) -> Remark | None:
    lost = after.advice.lost and not before.advice.lost
    if not lost and (move == before.advice.move or before.chance - after.chance < LEAST_MISTAKE):
        return None
    source, target = piles_of(move)
    card, covered = before.position.top(source), before.position.top(target)
    if is_foundation(target):
        cause = _("%(card)s was needed elsewhere", card=card)
    elif covered:
        cause = _("%(card)s buried %(covered)s", card=card, covered=covered)
    else:
        cause = _("%(card)s took an empty waste", card=card)
    text = _("%(cause)s, and the game could not be won", cause=cause) if lost else _with_fall(cause, before, after)
    wanted = before.advice.after
    if before.advice.move and wanted.plans:
        reason = reason_for(before.position, before.advice.move, wanted.plans[0])
        text = _("%(what)s. Better: %(reason)s", what=text, reason=reason)
    return Remark(at, "lost" if lost else "mistake", text, before.best_line())


def on_resigning(at: int, last: Moment) -> Remark | None:
    if last.chance < LEAST_MISTAKE:
        return None
    text = _("the game was not lost: the chance to win was still %(chance)d%%", chance=round(100 * last.chance))
    return Remark(at, "mistake", text, last.best_line())


def _with_fall(cause: Message, before: Moment, after: Moment) -> Message:
    return _(
        "%(cause)s (the chance fell from %(before)d%% to %(after)d%%)",
        cause=cause,
        before=round(100 * before.chance),
        after=round(100 * after.chance),
    )
