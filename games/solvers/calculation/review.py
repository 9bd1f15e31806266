"""The chance to win after each entry of a log, and whether its falls were bad moves or bad luck."""

from collections.abc import Iterator, Sequence

from games.engine.deal import Deal
from games.engine.moves import RESIGN, TURN, UNDO, Move, standing_indexes
from games.engine.playthrough import positions_of
from games.engine.position import Position
from games.solvers.answers import Review
from games.solvers.calculation.outlook import Outlook, follow
from games.solvers.calculation.remarks import Moment, on_card_move, on_resigning, on_turn
from games.solvers.calculation.table import Table

MOST_SIDE_MOVES = 500  # of those that were undone; past that the chance is held level until the game moves on
MOST_REMARKS = 6


def review(deal: Deal, log: Sequence[Move]) -> Review:
    """The chances follow the whole log. The remarks are of the moves that stand."""
    standing = standing_indexes(log)
    moments = list(_moments(positions_of(deal, log), log, set(standing)))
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


def _moments(positions: Sequence[Position], log: Sequence[Move], standing: set[int]) -> Iterator[Moment]:
    """One for each position."""
    path, side_moves = [Moment.of(positions[0], Outlook())], 0
    yield path[-1]
    for at, (entry, position) in enumerate(zip(log, positions[1:], strict=True)):
        if entry == UNDO:
            path.pop()
        elif entry != RESIGN:
            side_moves += at not in standing
            last = path[-1]
            if at not in standing and side_moves > MOST_SIDE_MOVES:
                path.append(last)
            elif entry == TURN:
                path.append(Moment.of(position, last.outlook.turned(Table.of(position).hand)))
            else:
                path.append(Moment.of(position, follow(last.outlook, entry)))
        yield path[-1]
