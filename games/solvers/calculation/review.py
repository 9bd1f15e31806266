"""The chance to win after each entry of a log, and whether its falls were bad moves or bad luck."""

from __future__ import annotations

import json
from collections.abc import Sequence
from math import exp
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from games.engine.deal import Deal
from games.engine.messages import Message, _
from games.engine.moves import RESIGN, TURN, UNDO, Move, piles_of
from games.engine.playthrough import depths_of, positions_of, standing_indexes
from games.engine.position import HAND, Position, is_foundation
from games.solvers.answers import Remark, Review, with_fall
from games.solvers.calculation.advice import Advice, Outlook, advise, follow
from games.solvers.calculation.features import SURE, UNIT
from games.solvers.calculation.table import RANK_OF, SLOTS, RankTable
from games.solvers.calculation.tip import reason_for

# The weights were learned by another player than Tip, who keeps only one plan.
# `scripts/fit_calculation_chances.py` fits Tip's own log-odds to the `signs`, and writes this file.
FIT_FILE = Path(__file__).with_name("chances.json")
PARTS = 1_000  # the file counts in thousandths
_FACTORS = [parts / PARTS for parts in json.loads(FIT_FILE.read_text())]

LEAST_MISTAKE, LEAST_BAD_LUCK = 0.05, 0.1  # the falls in the chance that are worth a remark

MOST_SIDE_MOVES = 500  # of those that were undone; past that the chance is held level until the game moves on
MOST_REMARKS = 6


def chance_of(advice: Advice) -> float:
    """The chance that Tip wins from a table, by what could be seen there."""
    if advice.after.table == RankTable():  # only tables with a card placed have a learned value
        return fmean(chance_of(advise(Outlook().turned(RANK_OF[slot]))) for slot in SLOTS)
    if advice.worth is None:
        return 0.0
    return 1.0 if advice.worth >= SURE else chance_at(signs(advice.worth, advice.after.table), _FACTORS)


def signs(worth: int, table: RankTable) -> tuple[float, ...]:
    return 1, worth / UNIT, sum(table.stock()) / len(SLOTS)


def chance_at(found: Sequence[float], factors: Sequence[float]) -> float:
    return 1 / (1 + exp(-sum(sign * factor for sign, factor in zip(found, factors, strict=True))))


class Moment(NamedTuple):
    position: Position
    outlook: Outlook
    advice: Advice
    chance: float

    @classmethod
    def of(cls, position: Position, outlook: Outlook) -> Moment:
        advice = advise(outlook)
        return cls(position, outlook, advice, chance_of(advice))

    def best_moves(self) -> tuple[Move, ...]:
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
    return Remark(at, "lost" if lost else "mistake", text, before.best_moves())


def on_resigning(at: int, last: Moment) -> Remark | None:
    if last.chance < LEAST_MISTAKE:
        return None
    text = _("the game was not lost: the chance to win was still %(chance)d%%", chance=round(100 * last.chance))
    return Remark(at, "mistake", text, last.best_moves())


def _with_fall(cause: Message, before: Moment, after: Moment) -> Message:
    return with_fall(cause, round(100 * before.chance), round(100 * after.chance))


def review(deal: Deal, log: Sequence[Move]) -> Review:
    """The chances follow the whole log. The remarks are of the moves that stand."""
    standing = standing_indexes(deal, log)
    moments = _moments(deal, log, set(standing))
    lost_at = next((at for at in standing if moments[at + 1].advice.lost), None)
    found = [
        on_turn(at, moments[at], moments[at + 1])
        if log[at] == TURN
        else on_card_move(at, log[at], moments[at], moments[at + 1])
        for at in standing
    ]
    remarks = sorted(
        filter(None, found),
        key=lambda remark: (remark.at != lost_at, moments[remark.at + 1].chance - moments[remark.at].chance),
    )[:MOST_REMARKS]
    if log and log[-1] == RESIGN and (last := on_resigning(len(log) - 1, moments[-1])):
        remarks.append(last)
    return Review(
        lost_at,
        next((remark.better[0] for remark in remarks if remark.at == lost_at and remark.better), None),
        tuple(sorted(remarks, key=lambda remark: remark.at)),
        tuple(moment.chance for moment in moments),
    )


def _moments(deal: Deal, log: Sequence[Move], standing: set[int]) -> list[Moment]:
    """One for each position."""
    opening, *positions = positions_of(deal, log)
    moments, side_moves = [Moment.of(opening, Outlook())], 0
    latest = {0: moments[0]}  # at each depth
    for at, (entry, position, depth) in enumerate(zip(log, positions, depths_of(deal, log), strict=True)):
        last = moments[-1]
        if entry == UNDO:
            moments.append(latest[depth])
        elif entry == RESIGN or (at not in standing and (side_moves := side_moves + 1) > MOST_SIDE_MOVES):
            moments.append(last)
        elif entry == TURN:
            moments.append(Moment.of(position, last.outlook.turned(RankTable.of(position).hand)))
        else:
            moments.append(Moment.of(position, follow(last.outlook, entry)))
        latest[depth] = moments[-1]
    return moments
