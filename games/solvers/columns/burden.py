"""How far a state looks from a win. The weights were tuned for the fewest steps of search on Flower Garden."""

from functools import lru_cache

from games.solvers.columns.board import Board, State

CARD = 44  # in a column, less the square of the column's length: a few long columns leave room for empty ones
EMPTY_COLUMN = -10
IN_BOUQUET = -12
STRAY = 12  # on a card that it could not be moved to
RANK_ABOVE_BURIED = 2  # for each rank that a card is above the lowest one under it
ON_READY_CARD = 7
_LONGEST_THAT_GAINS = 16


def burden(board: Board, state: State) -> int:
    columns, bouquet, due = state
    ready = board.ready(bouquet, due)
    total = IN_BOUQUET * bouquet.bit_count()
    for column in columns:
        total += _of_column(board, column)
        for card in ready:
            if card in column:
                total += ON_READY_CARD * (len(column) - 1 - column.index(card))
    return total


@lru_cache(16_384)
def _of_column(board: Board, column: bytes) -> int:
    if not column:
        return EMPTY_COLUMN
    total = len(column) * (CARD - min(len(column), _LONGEST_THAT_GAINS))
    lowest, strays = board.height[column[0]], board.strays(column)
    for card in column[1:]:
        if board.height[card] > lowest:
            total += RANK_ABOVE_BURIED * (board.height[card] - lowest)
        else:
            lowest = board.height[card]
            total += STRAY * (strays >> card & 1)
    return total
