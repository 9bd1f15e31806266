"""Where a game was lost and what was better, or which builds of a win were needless."""

from collections.abc import Iterator, Sequence

from games.engine.deal import Deal
from games.engine.messages import _
from games.engine.moves import REDEAL, RESIGN, Move, piles_of, standing_indexes
from games.engine.playthrough import positions_of
from games.engine.position import is_foundation
from games.solvers.answers import Remark, Review
from games.solvers.budget import steps
from games.solvers.fans.chances import CERTAIN
from games.solvers.fans.layout import Layout
from games.solvers.fans.masks import BIT
from games.solvers.fans.moments import Moment, moments_of
from games.solvers.fans.plans import DECIDING_STEPS
from games.solvers.fans.remarks import on_card_move, on_redeal
from games.solvers.fans.search import built, trimmed


def review(deal: Deal, log: Sequence[Move]) -> Review:
    """The chances follow the whole log. The remarks are of the moves that stand."""
    moments, standing = moments_of(positions_of(deal, log), log), standing_indexes(log)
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
        remarks.append(Remark(len(log) - 1, "mistake", text, moments[-1].best_line()))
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
        yield Remark(at, "mistake", text, dealt.best_line())
