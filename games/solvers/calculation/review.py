"""The chance to win after each entry of a log, and whether its falls were bad moves or bad luck."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import exp
from pathlib import Path
from statistics import fmean
from typing import NamedTuple

from games.engine.cards import PACK
from games.engine.deal import Deal
from games.engine.messages import Message, _
from games.engine.moves import RESIGN, TURN, UNDO, Move, is_move_up, piles_of
from games.engine.playthrough import depths_of, positions_of, standing_indexes
from games.engine.position import HAND, Position, is_foundation
from games.solvers.answers import Remark, Review, with_fall
from games.solvers.calculation.advice import Advice, Outlook, advice_along, advise, follow
from games.solvers.calculation.features import SURE, UNIT
from games.solvers.calculation.reasons import foundations_in, meant_for, reason_for
from games.solvers.calculation.table import HAND_DOWN, RANK_OF, SLOTS, RankTable, ranks_of
from games.solvers.reviewing import Way, concluded, had_a_chance, shortcuts

# The weights were learned by another player than Tip, who keeps only one plan.
# `scripts/fit_calculation_chances.py` fits Tip's own log-odds to the `signs`, and writes this file.
FIT_FILE = Path(__file__).with_name("chances.json")
PARTS = 1_000  # the file counts in thousandths
_FACTORS = [parts / PARTS for parts in json.loads(FIT_FILE.read_text())]

LEAST_MISTAKE, LEAST_BAD_LUCK = 0.05, 0.1  # the falls in the chance that are worth a remark
LEAST_COST = 0.01  # for the move that cost most, in a game that was not won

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
        """Tip's moves until the card in hand is placed, or up to a turn. A turn is named only if it comes first."""
        advice, moves = self.advice, []
        while advice.move and advice.move != TURN:
            moves.append(advice.move)
            if piles_of(advice.move)[0] == HAND:
                break
            advice = advise(advice.after)
        return tuple(moves) or (TURN,) * (advice.move == TURN)


def on_turn(at: int, before: Moment, after: Moment) -> Remark | None:
    """A waste card can go up after a turn as well as before it, so a turn is never a bad move."""
    card = after.position.top(HAND)
    if after.advice.lost and not before.advice.lost:
        text = _("there was no room for %(card)s when it came, and that lost the game", card=card)
        return Remark(at, "bad_luck", text)
    if before.chance - after.chance >= LEAST_BAD_LUCK:
        return Remark(at, "bad_luck", _with_fall(_("%(card)s came at a bad time", card=card), before, after))
    return None


def on_card_move(at: int, move: Move, before: Moment, after: Moment) -> Remark | None:
    lost = after.advice.lost and not before.advice.lost
    if not lost and (move == before.advice.move or before.chance - after.chance < LEAST_COST):
        return None
    source, target = piles_of(move)
    card, covered = before.position.top(source), before.position.top(target)
    if is_foundation(target):
        cause = _("%(card)s was needed elsewhere", card=card)
    elif covered:
        cause = _("%(card)s blocked %(covered)s", card=card, covered=covered)
    else:
        cause = _("%(card)s used up an empty waste pile", card=card)
    text = _("%(cause)s. After that you could not win", cause=cause) if lost else _with_fall(cause, before, after)
    remark, wanted = Remark(at, "lost" if lost else "mistake", text, before.best_moves()), before.advice.after
    if not before.advice.move or not wanted.plans:
        return remark
    reason = reason_for(before.position, before.advice.move, wanted.plans[0])
    text = _("%(what)s. Better: %(reason)s", what=text, reason=reason)
    return replace(remark, text=text, foundations=foundations_in(reason))


def _with_fall(cause: Message, before: Moment, after: Moment) -> Message:
    return with_fall(cause, round(100 * before.chance), round(100 * after.chance))


def review(deal: Deal, log: Sequence[Move]) -> Review:
    """The chances follow the whole log. The remarks are of the moves that stand."""
    standing = standing_indexes(deal, log)
    moments, last = _moments(deal, log, set(standing)), len(log) - 1
    gave_up = RESIGN in log and moments[-1].chance >= LEAST_MISTAKE

    def fall(remark: Remark) -> float:
        return moments[remark.at].chance - (0 if log[remark.at] == RESIGN else moments[remark.at + 1].chance)

    found = [
        on_turn(at, moments[at], moments[at + 1])
        if log[at] == TURN
        else on_card_move(at, log[at], moments[at], moments[at + 1])
        for at in standing
    ]
    if gave_up:
        found.append(had_a_chance(last, round(100 * moments[-1].chance), moments[-1].best_moves()))
    worst_first = sorted(filter(None, found), key=fall, reverse=True)
    faults = [remark for remark in worst_first if remark.kind != "bad_luck"]
    won, lead = moments[-1].position.won, next(iter(faults or worst_first), None)

    def is_decisive(remark: Remark) -> bool:
        return (remark is lead and not won) or log[remark.at] == RESIGN or moments[remark.at + 1].advice.lost

    notable = [remark for remark in worst_first if is_decisive(remark) or fall(remark) >= LEAST_MISTAKE]
    remarks = sorted(notable, key=is_decisive, reverse=True)[:MOST_REMARKS]
    shown = {*standing, len(log) - log.count(RESIGN)}
    return replace(
        concluded(
            [moment.position for moment in moments],
            [*remarks, *(_needless(deal, log, standing, moments) if won else ())],
            lead,
            blamed=moments[-1].advice.lost,
            hopeless=lambda at: moments[at].chance < LEAST_COST,
        ),
        chances=tuple(moment.chance for moment in moments),
        plans=tuple(meant_for(each.position, each.advice) if at in shown else {} for at, each in enumerate(moments)),
    )


def _needless(deal: Deal, log: Sequence[Move], standing: Sequence[int], moments: Sequence[Moment]) -> Iterator[Remark]:
    """A card takes one move more if it waits. A win has shown the whole stock, so Tip can play on from anywhere."""

    def way_from(at: int, to_beat: int) -> Way | None:
        position, outlook, advice, _chance = moments[at]
        if log[at] == advice.move:
            return None
        fewest = len(PACK) - position.cards_up  # if no more cards wait
        way = []
        for step in advice_along(outlook, ranks_of(deal.stock[len(deal.stock) - position.stock :])):
            if (fewest := fewest + (step.move in HAND_DOWN)) >= to_beat:
                return None
            way += [step.move] if step.move else []
        return tuple(way) if step.after.table.won else None

    def cause(at: int, way: Way) -> Message:
        position = moments[at].position
        card = position.top(piles_of(log[at])[0])
        if way[0] == TURN or position.top(piles_of(way[0])[0]) != card:
            return _("leave %(card)s for now, and fewer cards have to wait later", card=card)
        target = piles_of(way[0])[1]
        if is_foundation(target):
            if not is_move_up(log[at]):
                return _("%(card)s can go straight up", card=card)
            return _("play %(card)s on the other foundation, and fewer cards have to wait later", card=card)
        if place := position.top(target):
            return _("put %(card)s on %(place)s, and fewer cards have to wait later", card=card, place=place)
        return _("put %(card)s on an empty pile, and fewer cards have to wait later", card=card)

    return shortcuts(log, standing, way_from, cause)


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
