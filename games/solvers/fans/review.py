"""Where a game was lost and what was better, or which builds of a win were needless."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from games.engine.cards import KING
from games.engine.deal import Deal
from games.engine.messages import Message, _
from games.engine.moves import REDEAL, RESIGN, Move, is_card_move, piles_of
from games.engine.playthrough import positions_of, standing_indexes
from games.engine.position import Position, is_foundation
from games.solvers.answers import Remark, Review, with_fall
from games.solvers.budget import steps
from games.solvers.fans.layout import BIT, Layout
from games.solvers.fans.plans import CERTAIN, DECIDING_STEPS, Plan, best_plan, chance
from games.solvers.fans.search import built, moves_of, trimmed

# A fall in the chance is worth a remark from one point, if that is also a tenth of what there was.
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
            return Remark(at, "lost", _("this lost the game: %(cause)s", cause=cause), before.best_moves())
        return Remark(at, "mistake", _("this gave away a sure win: %(cause)s", cause=cause), before.best_moves())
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
    return Remark(at, "mistake", _with_chances(cause, before.plan.chance, after.plan.chance), _up_to_redeal(before))


def on_redeal(at: int, before: Moment, after: Moment) -> list[Remark]:
    """First what the player chose, then what the cards did."""
    remarks = []
    up, possible = before.position.cards_up, before.plan.goal.bit_count()
    expected = chance(Layout.of(before.position).up, before.position.redeals)
    if before.plan.wins:
        text = _("you redealt a layout that could be won, like this")
        remarks.append(Remark(at, "mistake", text, before.best_moves()))
    elif before.plan.chance > expected:
        text = _("you redealt with %(up)d up; %(possible)d were possible, like this", up=up, possible=possible)
        remarks.append(Remark(at, "mistake", text, _up_to_redeal(before)))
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
    moments, standing = moments_of(positions_of(deal, log), log), standing_indexes(deal, log)
    remarks: list[Remark] = []
    dealt_at = 0  # the moment at which the last layout was dealt
    for at in standing:
        if log[at] == REDEAL:
            remarks += on_redeal(at, moments[at], moments[at + 1])
            dealt_at = at + 1
        elif remark := on_card_move(at, log[at], moments[at], moments[at + 1]):
            remarks.append(remark)

    if moments[-1].position.won:
        remarks += _needless(moments, log, [at for at in standing if at >= dealt_at])
    elif moments[-1].plan.wins and log and log[-1] == RESIGN:
        text = _("the game could still be won, like this")
        remarks.append(Remark(len(log) - 1, "mistake", text, moments[-1].best_moves()))
    elif moments[dealt_at].lost and dealt_at < len(log):
        remarks += _on_hopeless(dealt_at, moments[dealt_at], moments[-1].position.cards_up)

    lost_at = next((at for at in standing if moments[at + 1].lost and moments[at].plan.chance), None)
    better = next((remark.better[0] for remark in remarks if remark.at == lost_at and remark.better), None)
    chances = tuple(moment.plan.chance / CERTAIN for moment in moments) if deal.redeals else ()
    return Review(lost_at, better, tuple(sorted(remarks, key=lambda remark: remark.at)), chances)


def _needless(moments: Sequence[Moment], log: Sequence[Move], last_layout: Sequence[int]) -> Iterator[Remark]:
    """Builds that can all be left out together, since the player's other builds are enough to win."""
    builds = {}
    for at in last_layout:
        source, target = piles_of(log[at])
        if not is_foundation(target):
            builds[at] = moments[at].position.piles[source][-1]
    layout = Layout.of(moments[last_layout[0]].position)
    needed = built(trimmed(layout, steps(DECIDING_STEPS), tuple(BIT[card] for card in builds.values())))
    for at, card in builds.items():
        if not BIT[card] & needed:
            yield Remark(at, "needless", _("this move of %(card)s was needless: your other builds win", card=card))


def _on_hopeless(at: int, dealt: Moment, cards_up: int) -> Iterator[Remark]:
    """Cards up count even where the last layout cannot be won."""
    if not at:
        yield Remark(at, "bad_luck", _("this deal could not be won, however it was played"))
    if dealt.plan.most_up > cards_up:
        text = _(
            "you ended with %(up)d up; %(possible)d were possible from here, like this",
            up=cards_up,
            possible=dealt.plan.most_up,
        )
        yield Remark(at, "mistake", text, dealt.best_moves())
