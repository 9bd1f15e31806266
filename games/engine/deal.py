"""A whole deal, hidden cards included. It is secret for as long as anyone can play it for a rank."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from hashlib import sha256
from itertools import count
from typing import Any

from games.engine.cards import PACK, Card, Pile, pile_of
from games.engine.messages import InputError, Message, _, ngettext

MOST_CARDS_NAMED = 6


@dataclass(frozen=True, slots=True)
class Deal:
    game: str
    # The cards stay out of `repr`, and so out of logs and tracebacks.
    fans: tuple[Pile, ...] = field(default=(), repr=False)
    bouquet: Pile = field(default=(), repr=False)
    stock: Pile = field(default=(), repr=False)  # the first card to be turned comes first
    redeals: tuple[Pile, ...] = field(default=(), repr=False)  # an order of all 52 cards for each redeal

    def to_json(self) -> dict[str, Any]:
        parts = {
            "fans": [list(fan) for fan in self.fans],
            "bouquet": list(self.bouquet),
            "stock": list(self.stock),
            "redeals": [list(order) for order in self.redeals],
        }
        return {"game": self.game, **{name: part for name, part in parts.items() if part}}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Deal:
        """Reads back what `to_json` wrote. A user's input goes through `games.engine.parsing`."""
        return cls(
            data["game"],
            fans=tuple(map(pile_of, data.get("fans", ()))),
            bouquet=pile_of(data.get("bouquet", ())),
            stock=pile_of(data.get("stock", ())),
            redeals=tuple(map(pile_of, data.get("redeals", ()))),
        )


def split(cards: Sequence[Card], size: int) -> tuple[Pile, ...]:
    """Piles of `size` cards; the last may get fewer."""
    return tuple(tuple(cards[start : start + size]) for start in range(0, len(cards), size))


def check_cards(cards: Iterable[Card], wanted: Sequence[Card] = PACK, *, all_of_them: bool = True) -> None:
    """Refuses `cards` unless they are the `wanted` ones, once each."""
    counts = Counter(cards)
    faults = [_repeated(card, count) for card, count in counts.items() if count > 1][:MOST_CARDS_NAMED]
    if strays := [card for card in counts if card not in wanted]:
        faults.append(
            ngettext(
                "%(cards)s starts on a foundation",
                "%(cards)s start on the foundations",
                len(strays),
                cards=tuple(strays),
            )
        )
    missing = [card for card in wanted if card not in counts] if all_of_them else []
    if len(missing) > MOST_CARDS_NAMED:
        faults.append(_("%(count)d cards are missing", count=len(missing)))
    elif missing:
        faults.append(ngettext("%(cards)s is missing", "%(cards)s are missing", len(missing), cards=tuple(missing)))
    if faults:
        raise InputError(Message("%(faults)s", {"faults": tuple(faults)}))


def _repeated(card: Card, count: int) -> Message:
    if count == 2:
        return _("%(card)s appears twice", card=card)
    return _("%(card)s appears %(count)d times", card=card, count=count)


def check_layout(piles: Sequence[Pile], *layouts: Sequence[int]) -> None:
    """Refuses `piles` unless their sizes, in any order, are those of one of the `layouts`."""
    sizes = sorted(map(len, piles))
    if all(sizes != sorted(layout) for layout in layouts):
        raise InputError(
            _(
                "the cards lie in piles of %(found)s, but this game lays them out as %(wanted)s",
                found=_describe(sizes),
                wanted=" / ".join(map(_describe, layouts)),
            )
        )


def _describe(sizes: Iterable[int]) -> str:
    return " + ".join(f"{count}×{size}" for size, count in sorted(Counter(sizes).items(), reverse=True))


class Shuffler:
    """Fisher–Yates on the bytes of SHA-256(`key/0`), SHA-256(`key/1`), …

    It is our own, since `random`'s may change between Pythons. Tests pin it: a seed's deal never changes.
    """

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
