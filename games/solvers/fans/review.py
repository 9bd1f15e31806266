"""Where a game was lost and what was better, or which builds made a win longer."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from games.engine.cards import KING
from games.engine.deal import Deal
from games.engine.messages import Message, _
from games.engine.moves import REDEAL, RESIGN, Move, is_card_move, is_move_up, piles_of
from games.engine.playthrough import positions_of, standing_indexes
from games.engine.position import Position, is_foundation
from games.solvers.answers import Remark, Review, with_fall
from games.solvers.budget import Budget, OutOfBudgetError, steps
from games.solvers.fans.layout import ALL, Layout
from games.solvers.fans.plans import CERTAIN, DECIDING_STEPS, Plan, best_plan, chance
from games.solvers.fans.search import moves_of
from games.solvers.fans.whole_deal import fewest_builds
from games.solvers.reviewing import Way, concluded, could_be_won, had_a_chance, never_winnable, shortcuts

# A fall in the chance is serious from one point, if that is also a tenth of what there was.
LEAST_FALL, LEAST_SHARE = CERTAIN // 100, 10
UNLUCKY_SHARE = 4  # a redeal is bad luck when it takes a quarter of the chance


@dataclass(frozen=True, slots=True)
class Moment:
    """A table of a finished game, with the best that could be done from it."""

    position: Position
    plan: Plan

    @property
    def lost(self) -> bool:
        return self.plan.wins is False and not self.position.redeals

    @property
    def spent(self) -> bool:
        """Whether no move can change the outcome. A redeal depends only on which cards are up."""
        return self.lost or self.plan.most_up == self.position.cards_up

    def best_moves(self) -> tuple[Move, ...]:
        layout = Layout.of(self.position)
        return tuple(moves_of(layout, self.plan.lean_builds(layout), self.plan.goal))


def moments_of(positions: Sequence[Position], log: Sequence[Move]) -> list[Moment]:
    """One for each position. Once a game is lost, its moments keep the plan of the first that was."""
    budget = steps(DECIDING_STEPS)
    plans: dict[object, Plan] = {}
    moments: list[Moment] = []
    for at, position in enumerate(positions):
        table = position.redeals, *position.piles.values()
        if table not in plans:
            still_lost = at and is_card_move(log[at - 1]) and moments[-1].lost
            plans[table] = moments[-1].plan if still_lost else best_plan(Layout.of(position), position.redeals, budget)
        moments.append(Moment(position, plans[table]))
    return moments


def on_card_move(at: int, move: Move, before: Moment, after: Moment) -> Remark | None:
    if before.plan.wins and after.plan.wins is False:
        cause = _cause(move, before)
        if after.lost:
            return Remark(at, "lost", _("%(cause)s. After that you could not win", cause=cause), before.best_moves())
        return Remark(at, "mistake", _("%(cause)s. Until then you had a sure win", cause=cause), before.best_moves())
    if not (before.position.redeals and after.plan.thorough and after.plan.chance < before.plan.chance):
        return None
    source, target = piles_of(move)
    possible, left = before.plan.goal.bit_count(), after.plan.most_up
    serious = _fell(before.plan.chance, after.plan.chance)
    if not serious and left >= possible:
        return None
    if is_foundation(target):
        cause = _("holding %(card)s back would have given a better redeal", card=before.position.top(source))
    elif left < possible:
        cause = _(
            "%(cause)s. You could have had %(possible)d cards up before the redeal, but now only %(left)d",
            cause=_cause(move, before),
            possible=possible,
            left=left,
        )
    else:
        cause = _("getting other cards up would have given a better redeal")
    text = _with_chances(cause, before.plan.chance, after.plan.chance) if serious else cause
    return Remark(at, "mistake", text, _up_to_redeal(before))


def on_redeal(at: int, before: Moment, after: Moment) -> list[Remark]:
    """First what the player chose, then what the cards did."""
    remarks = []
    up, possible = before.position.cards_up, before.plan.goal.bit_count()
    expected = chance(Layout.of(before.position).up, before.position.redeals)
    if before.plan.wins:
        text = _("you redealt, but you could have won without it")
        remarks.append(Remark(at, "mistake", text, before.best_moves()))
    elif before.plan.chance > expected:
        text = _("you redealt too soon: you could have had %(possible)d cards up, not %(up)d", up=up, possible=possible)
        remarks.append(Remark(at, "mistake", text, _up_to_redeal(before)))
    if after.lost:
        text = _(
            "the last redeal left no way to win. Your chance before it was %(chance)d%%", chance=_percent(expected)
        )
        remarks.append(Remark(at, "bad_luck", text))
    elif after.plan.thorough and _fell(expected, after.plan.chance, UNLUCKY_SHARE):
        cause = _("the cards fell badly in this redeal")
        remarks.append(Remark(at, "bad_luck", _with_chances(cause, expected, after.plan.chance)))
    return remarks


def _cause(move: Move, before: Moment) -> Message:
    """A build does harm in only two ways: it pins the card that it covers, or it fills an empty fan."""
    card, parent = map(before.position.top, piles_of(move))
    if card and card.rank == KING:
        return _("%(card)s took the empty fan that another king needed", card=card)
    return _("%(card)s covered %(parent)s, which had to move first", parent=parent, card=card)


def _up_to_redeal(moment: Moment) -> tuple[Move, ...]:
    return (*moment.best_moves(), REDEAL)


def _fell(before: int, after: int, share: int = LEAST_SHARE) -> bool:
    return before - after >= max(LEAST_FALL, before // share)


def _with_chances(cause: Message, before: int, after: int) -> Message:
    return with_fall(cause, _percent(before), _percent(after))


def _percent(parts: int) -> int:
    return (100 * parts + CERTAIN // 2) // CERTAIN


def review(deal: Deal, log: Sequence[Move]) -> Review:
    """The chances follow the whole log. The remarks are of the moves that stand."""
    positions, standing = positions_of(deal, log), standing_indexes(deal, log)
    moments = moments_of(positions, log)
    remarks: list[Remark] = []
    dealt_at = 0  # the moment at which the last layout was dealt
    for at in standing:
        if log[at] == REDEAL:
            remarks += on_redeal(at, moments[at], moments[at + 1])
            dealt_at = at + 1
        elif remark := on_card_move(at, log[at], moments[at], moments[at + 1]):
            remarks.append(remark)

    end = moments[-1]
    if end.position.won:
        remarks += _needless(positions, log, standing)
    elif RESIGN in log and end.plan.wins:
        remarks.append(could_be_won(len(log) - 1, end.best_moves()))
    elif RESIGN in log and end.plan.chance >= LEAST_FALL:
        remarks.append(had_a_chance(len(log) - 1, _percent(end.plan.chance), _up_to_redeal(end)))
    elif moments[dealt_at].lost and dealt_at < len(log):
        remarks += _on_hopeless(dealt_at, moments[dealt_at], end.position.cards_up)

    found = concluded(
        positions, remarks, _lead(remarks, moments, log), blamed=end.lost, hopeless=lambda at: moments[at].spent
    )
    return replace(found, chances=tuple(moment.plan.chance / CERTAIN for moment in moments) if deal.redeals else ())


def _lead(remarks: Sequence[Remark], moments: Sequence[Moment], log: Sequence[Move]) -> Remark | None:
    """The last real mistake while there was hope. A serious one goes before a slight one. With none, it was luck."""

    def weight(remark: Remark) -> tuple[int, int]:
        before, entry = moments[remark.at], log[remark.at]
        if remark.kind == "bad_luck":
            return 1, remark.at
        if before.lost:
            return 0, remark.at
        # Playing a card up is what the guide advises, and a player mostly gives up because of what went before.
        if is_move_up(entry) or (entry == RESIGN and not before.plan.wins):
            return 2, remark.at
        return 4 if _is_serious(entry, before, moments[remark.at + 1]) else 3, remark.at

    return max(remarks, key=weight, default=None)


def _is_serious(entry: Move, before: Moment, after: Moment) -> bool:
    """A redeal is judged before its cards are seen."""
    if before.plan.wins:
        return True
    left = chance(Layout.of(before.position).up, before.position.redeals) if entry == REDEAL else after.plan.chance
    return _fell(before.plan.chance, left)


def _needless(positions: Sequence[Position], log: Sequence[Move], standing: Sequence[int]) -> Iterator[Remark]:
    """In each layout, the builds after which it took more moves to get the same cards up."""
    budget, ends = steps(DECIDING_STEPS), [at for at in standing if log[at] == REDEAL] + [len(log)]
    for start, end in zip([-1, *ends], ends, strict=False):
        moves = [at for at in standing if start < at < end]
        yield from _needless_in_layout(positions, log, moves, Layout.of(positions[end]).up, budget)


def _needless_in_layout(
    positions: Sequence[Position], log: Sequence[Move], moves: Sequence[int], goal: int, budget: Budget
) -> Iterator[Remark]:
    def way_from(at: int, _to_beat: int) -> Way | None:
        with suppress(OutOfBudgetError):
            if not is_move_up(log[at]):
                builds = fewest_builds(layout := Layout.of(positions[at]), budget, goal)
                if builds is not None:
                    return (*moves_of(layout, builds, goal), *([] if goal == ALL else [REDEAL]))
        return None

    def cause(at: int, way: Way) -> Message:
        position, card = positions[at], positions[at].top(piles_of(log[at])[0])
        for move in filter(is_card_move, way):
            if position.top(piles_of(move)[0]) == card and not is_move_up(move):
                return _("wait before you move %(card)s", card=card)
            position = position.moved(*piles_of(move))
        return _("you can do without moving %(card)s here", card=card)

    return shortcuts(log, moves, way_from, cause)


def _on_hopeless(at: int, dealt: Moment, cards_up: int) -> Iterator[Remark]:
    """Cards up count even where the last layout cannot be won."""
    if not at:
        yield never_winnable()
    if dealt.plan.most_up > cards_up:
        text = _(
            "from here you could have had %(possible)d cards up, not %(up)d",
            up=cards_up,
            possible=dealt.plan.most_up,
        )
        yield Remark(at, "mistake", text, dealt.best_moves())
