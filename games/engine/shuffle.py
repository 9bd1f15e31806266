"""Our own shuffle, since `random`'s may change between Pythons. Tests pin it: a seed's deal never changes."""

from collections.abc import Iterator, Sequence
from hashlib import sha256
from itertools import count

from games.engine.cards import PACK, Card


class Shuffler:
    """Fisher–Yates on the bytes of SHA-256(`key/0`), SHA-256(`key/1`), …"""

    def __init__(self, key: str) -> None:
        self._bytes: Iterator[int] = (byte for block in count() for byte in sha256(f"{key}/{block}".encode()).digest())

    def shuffled(self, cards: Sequence[Card] = PACK) -> list[Card]:
        order = list(cards)
        for last in range(len(order) - 1, 0, -1):
            chosen = self._below(last + 1)
            order[last], order[chosen] = order[chosen], order[last]
        return order

    def _below(self, bound: int) -> int:
        # The highest bytes are skipped: they would favour the low numbers.
        fair = 256 - 256 % bound
        return next(byte for byte in self._bytes if byte < fair) % bound
