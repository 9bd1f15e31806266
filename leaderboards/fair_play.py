"""The signs, in a log and its times, that a win was not played by hand or not thought out by its player."""

from collections.abc import Sequence

from games.engine.moves import REVEALS, UNDO, Move, is_move_up, piles_of
from games.engine.position import HAND, is_foundation

QUICKEST_WIN_MS = 10_000
FASTEST_MOVE_MS = 200
SLACK_MS = 1_000


def too_fast(log: Sequence[Move], appends: Sequence[tuple[int, int]]) -> bool:
    """Whether no hand could have played it. `appends` holds each request's arrival and its number of entries.

    A queue sent after being offline arrives all at once, so the gap between two requests proves nothing. What is
    certain is that no move was made before the cards that it rests on were shown: at the start, a turn or a redeal.
    """
    by_hand = _by_hand(log)
    done = moves = 0
    latest_start = 0  # the least that the clock can have read when the hand had made no move yet
    for arrived, count in appends:
        moves += sum(by_hand[done : done + count])
        done += count
        if latest_start + moves * FASTEST_MOVE_MS > arrived + SLACK_MS:
            return True
        if log[done - 1] in REVEALS:
            latest_start = max(latest_start, arrived - moves * FASTEST_MOVE_MS)
    return False


def _by_hand(log: Sequence[Move]) -> list[bool]:
    """One gesture can play many cards up or take many moves back, so neither counts."""
    return [entry != UNDO and not is_move_up(entry) for entry in log]


def is_copy(standing: Sequence[Move], tips_win: Sequence[Move]) -> bool:
    """Whether each turned card went where Tip put it. Only Calculation has such choices, and it has 48."""
    placings = _placings(standing)
    return bool(placings) and placings == _placings(tips_win)


def _placings(moves: Sequence[Move]) -> list[str | int]:
    """The waste piles are alike, so each goes by when it was first used."""
    wastes: dict[str, int] = {}
    targets = [target for source, target in map(piles_of, moves) if source == HAND]
    return [target if is_foundation(target) else wastes.setdefault(target, len(wastes)) for target in targets]
