"""An easier game with far fewer tables. What is lost there is lost in the real game.

Most of a search goes on tables that differ only in which of two equal cards lies where. Here a card that lies in
sequence at the top of a column, or in the bouquet, is *loose*: it has only a rank, and may go up as any loose card of
that rank. So a column is its `shape`, and the bouquet is a count for each rank.
"""

from collections.abc import Iterator
from functools import lru_cache
from heapq import heappop, heappush

from games.solvers.columns.board import LOOSE, RANK, REMEMBERED, ColumnBoard, State, cards_in

BlindState = tuple[tuple[bytes, ...], int]  # the shapes in sorted order, and the cards that are due

_TO_RANKS = bytes(RANK).ljust(256, b"\0")


def blind_search(board: ColumnBoard, state: State) -> Iterator[bool]:
    """Yields False for each step, and then True if it has shown that the game is lost."""
    columns, bouquet, due = state
    root = tuple(sorted(map(board.shape, columns))), due
    seen, queue = {root}, [(0, 0, root)]
    while queue:
        reached = heappop(queue)[2]
        if not any(shape and shape[0] < LOOSE for shape in reached[0]):
            return
        if any(better in seen for better in _with_cards_back(reached)):
            continue
        yield False
        for after in _steps(board, reached, bouquet):
            if after not in seen:
                seen.add(after)
                heappush(queue, (sum(map(len, after[0])), -len(seen), after))
    yield True


def _with_cards_back(state: BlindState) -> Iterator[BlindState]:
    """With some of a column's loose cards in the bouquet. That is no worse, as they can be laid there again."""
    shapes, due = state
    for place, shape in enumerate(shapes):
        while shape and shape[-1] >= LOOSE:
            shape = shape[:-1]
            yield tuple(sorted((*shapes[:place], shape, *shapes[place + 1 :]))), due


def _steps(board: ColumnBoard, state: BlindState, bouquet: int) -> Iterator[BlindState]:
    """As in the real game, the bouquet's cards move only when a column's card needs them."""
    shapes, due = state
    laid = b"".join(shapes)
    ranks, (left, most_spare) = laid.translate(_TO_RANKS), _counts(board, bouquet, due)
    spare = [count - ranks.count(rank) for rank, count in enumerate(left)]

    ups: dict[int, list[int]] = {}  # what is due once a top card has gone up
    for first in cards_in(due):
        for card in board.onwards[first]:
            rank, after = RANK[card], due ^ 1 << first | board.follower[card]
            if card in laid:
                ups[card] = [after]
                break
            # A card that began in the bouquet can be in a column only if the bouquet is short of one.
            if not bouquet >> card & 1 or spare[rank] < most_spare[rank]:
                ups.setdefault(LOOSE + rank, []).append(after)
            if not spare[rank]:
                break

    takers: dict[int, list[tuple[int, bytes]]] = {}  # for a rank: each column that takes it, and what is laid there
    for place, shape in enumerate(shapes):
        rank, run = board.child_rank[RANK[shape[-1]]] if shape else 0, b""
        while rank and len(run) < len(left):
            run += bytes([LOOSE + rank])
            takers.setdefault(rank, []).append((place, run))
            rank = board.child_rank[rank] if spare[rank] else 0

    for source, shape in enumerate(shapes):
        if not shape:
            continue
        rank, rest = RANK[shape[-1]], list(shapes)
        rest[source] = board.shape(shape[:-1])
        for after in ups.get(shape[-1], ()):
            yield tuple(sorted(rest)), after
        gap = [(0, bytes([LOOSE + rank]))] if not shapes[0] and len(shape) > 1 else []
        for target, run in (*takers.get(rank, ()), *gap):
            if target != source:
                changed = rest.copy()
                changed[target] += run
                yield tuple(sorted(changed)), due


@lru_cache(REMEMBERED)
def _counts(board: ColumnBoard, bouquet: int, due: int) -> tuple[list[int], list[int]]:
    """For each rank: the cards that are not up, and those of them that began in the bouquet."""
    left, of_bouquet = [0] * len(board.child_rank), [0] * len(board.child_rank)
    for first in cards_in(due):
        for card in board.onwards[first]:
            left[RANK[card]] += 1
            of_bouquet[RANK[card]] += bouquet >> card & 1
    return left, of_bouquet
