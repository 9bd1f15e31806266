"""Whether a game was played faster than a hand can move, by the server's own arrival times."""

from collections.abc import Sequence

from games.engine.moves import REVEALS, UNDO, Move, is_card_move, piles_of

FASTEST_MOVE_MS = 200
SLACK_MS = 1_000


def too_fast(log: Sequence[Move], appends: Sequence[tuple[int, int]]) -> bool:
    """`appends` holds each request's time of arrival and its number of entries.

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
    return [entry != UNDO and not (is_card_move(entry) and piles_of(entry)[1].startswith("f")) for entry in log]
