"""All that a player knows. Only positions leave the server."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from games.engine.cards import PACK, Card, Pile, pile_of

HAND = "h"  # the pile to which a card is turned from the stock


def pile_names(letter: str, count: int) -> tuple[str, ...]:
    return tuple(f"{letter}{number}" for number in range(1, count + 1))


def is_foundation(pile: str) -> bool:
    return pile[0] == "f"


@dataclass(frozen=True, slots=True)
class Position:
    game: str
    piles: Mapping[str, Pile]  # every pile, empty ones too, bottom card first
    stock: int = 0
    redeals: int = 0

    def top(self, pile: str) -> Card | None:
        cards = self.piles[pile]
        return cards[-1] if cards else None

    @property
    def cards_up(self) -> int:
        return sum(len(cards) for name, cards in self.piles.items() if is_foundation(name))

    @property
    def won(self) -> bool:
        return self.cards_up == len(PACK)

    def moved(self, source: str, target: str) -> Position:
        """With the top card of `source` on `target`. It asks no rule."""
        cards = self.piles[source]
        piles = {**self.piles, source: cards[:-1], target: self.piles[target] + cards[-1:]}
        return Position(self.game, piles, self.stock, self.redeals)

    def to_json(self) -> dict[str, Any]:
        piles = {name: list(cards) for name, cards in self.piles.items()}
        return {"game": self.game, "stock": self.stock, "redeals": self.redeals, "piles": piles}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Position:
        """Reads back what `to_json` wrote. A user's input goes through `games.engine.parsing`."""
        piles = {name: pile_of(cards) for name, cards in data["piles"].items()}
        return cls(data["game"], piles, data["stock"], data["redeals"])
