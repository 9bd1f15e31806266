from games.engine.messages import Message
from games.engine.moves import Move, is_move_up, piles_of
from games.engine.position import Position
from games.solvers.columns.board import NUMBERS, board_for
from games.solvers.columns.review import harm_of
from games.solvers.columns.search import TIP_STEPS, Route, search
from games.solvers.columns.tip import reason_for
from learning.judging.base import Judge, Line

MOST_STEPS = 300  # what takes the solver longer to decide is no fair question for a person


class ColumnJudge(Judge):
    deals_at_a_time = 12
    has_idle_moves = True

    def chance(self, position: Position, move: Move) -> float | None:
        board = board_for(position.game)
        wins = search(board, board.state_of(position.moved(*piles_of(move))), MOST_STEPS).wins
        return None if wins is None else float(wins)

    def line(self, position: Position, move: Move, *, is_right: bool) -> Line:
        board, after = board_for(position.game), position.moved(*piles_of(move))
        state = board.state_of(after)
        route = Route.along(board, state, search(board, state, TIP_STEPS))
        return Line((move, *route.moves(board, after)))

    def merit(self, position: Position, line: Line) -> Message | None:
        return reason_for(board_for(position.game), position, line.moves)

    def harm(self, position: Position, move: Move) -> Message:
        return harm_of(position, move)

    def is_safe(self, position: Position, move: Move) -> bool:
        if not is_move_up(move):
            return False
        board = board_for(position.game)
        _columns, bouquet, due = board.state_of(position)
        return bool(board.safe(bouquet, due) >> NUMBERS[position.piles[piles_of(move)[0]][-1]] & 1)


JUDGE = ColumnJudge()
