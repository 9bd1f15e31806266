"""The move that lost a game, where the search can show it, or the moves that made a win longer."""

from collections.abc import Iterator, Sequence

from games.engine.deal import Deal
from games.engine.messages import Message, _
from games.engine.moves import RESIGN, Move, is_move_up, piles_of
from games.engine.playthrough import positions_of, standing_indexes
from games.engine.position import Position
from games.solvers.answers import Remark, Review
from games.solvers.columns.board import ColumnBoard, Shift, State, board_for
from games.solvers.columns.search import Route, last_winnable, route_from, search, shift_of
from games.solvers.reviewing import Way, concluded, could_be_won, never_winnable, shortcuts

PROOF_STEPS = 40_000
SHORTENING_STEPS = 20_000  # for all the searches along a win


def review(deal: Deal, log: Sequence[Move]) -> Review:
    board, standing, positions = board_for(deal.game), standing_indexes(deal, log), positions_of(deal, log)
    history = [*(positions[at] for at in standing), positions[-1]]
    if history[-1].won:
        return concluded(positions, _needless(board, positions, log, standing))
    if (route := route_from(board, history[-1])).wins:
        if RESIGN not in log:
            return concluded(positions)
        remark = could_be_won(len(log) - 1, tuple(route.moves(board, history[-1])))
        return concluded(positions, [remark], remark)
    if log and route_from(board, history[0]).wins is False:
        return concluded(positions, [remark := never_winnable()], remark)
    last = last_winnable(board, history)
    if last is None:
        return concluded(positions)
    before, at = history[last], standing[last]
    better = tuple(route_from(board, before).moves(board, before))
    card = before.top(piles_of(log[at])[0])
    if lost := search(board, board.state_of(history[last + 1]), PROOF_STEPS).wins is False:
        text = _("%(cause)s. After that you could not win", cause=harm_of(before, log[at]))
        remark = Remark(at, "lost", text, better)
    else:
        text = _("you could win before you moved %(card)s here. After that we found no way", card=card)
        remark = Remark(at, "mistake", text, better)
    return concluded(positions, [remark], remark, blamed=lost, hopeless=lambda index: index > at)


def harm_of(position: Position, move: Move) -> Message:
    """What a losing move spoils."""
    source, target = piles_of(move)
    card, covered = position.top(source), position.top(target)
    if is_move_up(move):
        return _("%(card)s goes up too soon: another card needs to lie on it", card=card)
    if covered is None:
        return _("%(card)s takes an empty column that another card needs", card=card)
    return _("%(card)s is in the way on %(covered)s", card=card, covered=covered)


def _needless(
    board: ColumnBoard, positions: Sequence[Position], log: Sequence[Move], standing: Sequence[int]
) -> Iterator[Remark]:
    """A shorter way is Tip's, or a move to a table from which a way is known, such as one that came later."""
    known: dict[State, tuple[int, Shift | None]] = {board.state_of(positions[-1]): (0, None)}  # moves left, the first
    spent = 0

    def link(position: Position, move: Move) -> None:
        if (after := board.state_of(position.moved(*piles_of(move)))) in known:
            state, length = board.state_of(position), known[after][0] + 1
            if state not in known or length < known[state][0]:
                known[state] = length, shift_of(position, move)

    def way_from(at: int, to_beat: int) -> Way | None:
        nonlocal spent
        position = positions[at]
        if spent < SHORTENING_STEPS or at == standing[0]:
            route = route_from(board, position)
            spent += route.steps + len(route.shifts)
            for step in reversed(list(route.walk(board, position)) if route.wins else ()):
                link(*step)
        for move in board.rules.legal_moves(position):
            link(position, move)
        if known[board.state_of(position)][0] >= to_beat:
            return None
        shifts = {state: shift for state, (_length, shift) in known.items() if shift}
        return tuple(Route(True, shifts, 0).moves(board, position))

    def cause(at: int, way: Way) -> Message:
        position = positions[at]
        card, first = (position.top(piles_of(move)[0]) for move in (log[at], way[0]))
        if first != card:
            return _("start with %(first)s instead of %(card)s", first=first, card=card)
        if is_move_up(way[0]):
            return _("%(card)s can go straight up", card=card)
        if place := position.top(piles_of(way[0])[1]):
            return _("put %(card)s on %(place)s instead", card=card, place=place)
        return _("put %(card)s in the empty column instead", card=card)

    return shortcuts(log, standing, way_from, cause)
