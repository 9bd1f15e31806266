"""The stand-in for a casual player, by whose wins a deal is graded.

It plays up what is safe, looks two steps ahead, and goes where the table looks best, with some error in its judgement.
It never undoes, never returns to a table that it has seen, and gives up after ten steps that change nothing for good.
"""

from collections.abc import Iterator
from functools import cache
from random import Random

from games.engine.deal import Deal
from games.solvers.columns.board import State, board_for, burden

GAMES_PLAYED = 20
ERROR = 30  # at most; a card in a column weighs about 40
PATIENCE = 10


def simple_games(deal: Deal) -> Iterator[bool]:
    """Whether it wins, for each of its games on this deal."""
    board = board_for(deal.game)
    start = board.settled(board.state_of(board.rules.opening(deal)))[1]
    chance = Random(0).random

    @cache
    def choices(state: State) -> list[State]:
        return [board.settled(after)[1] for _step, after in board.steps(state)]

    @cache
    def outlook(state: State) -> int:
        return min(burden(board, ahead) for ahead in (state, *choices(state)))

    def wins() -> bool:
        state, seen, idle = start, {start}, 0
        while state[2] and idle < PATIENCE and (fresh := [after for after in choices(state) if after not in seen]):
            chosen = min(fresh, key=lambda after: outlook(after) + ERROR * chance())
            idle = idle + 1 if board.footing(chosen) == board.footing(state) else 0
            seen.add(state := chosen)
        return not state[2]

    return (wins() for _game in range(GAMES_PLAYED))
