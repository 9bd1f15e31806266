"""How far a state looks from a win. The weights were tuned for the fewest steps of search on Flower Garden."""

from functools import lru_cache

from games.solvers.columns.board import REMEMBERED, Board, State, cards_in

CARD = 44  # in a column, less the square of the column's length: a few long columns leave room for empty ones
EMPTY_COLUMN = -10
IN_BOUQUET = -12
STRAY = 12  # on a card that it could not be moved to
RANK_ABOVE_BURIED = 2  # for each rank that a card is above the lowest one under it
ON_READY_CARD = 7
_LONGEST_THAT_GAINS = 16


def burden(board: Board, state: State) -> int:
    columns, bouquet, due = state
    ready = _ready_cards(board, bouquet, due)
    weights = [_of_column(board, column, ready & _cards_of(column)) for column in columns]
    return IN_BOUQUET * bouquet.bit_count() + sum(weights)


@lru_cache(REMEMBERED)
def _ready_cards(board: Board, bouquet: int, due: int) -> int:
    return sum(1 << card for card in board.ready(bouquet, due))


@lru_cache(REMEMBERED)
def _cards_of(column: bytes) -> int:
    return sum(1 << card for card in column)


@lru_cache(4 * REMEMBERED)
def _of_column(board: Board, column: bytes, ready: int) -> int:
    if not column:
        return EMPTY_COLUMN
    total = len(column) * (CARD - min(len(column), _LONGEST_THAT_GAINS))
    total += ON_READY_CARD * sum(len(column) - 1 - column.index(card) for card in cards_in(ready))
    lowest, strays = board.height[column[0]], board.strays(column)
    for card in column[1:]:
        if board.height[card] > lowest:
            total += RANK_ABOVE_BURIED * (board.height[card] - lowest)
        else:
            lowest = board.height[card]
            total += STRAY * (strays >> card & 1)
    return total
