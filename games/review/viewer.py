"""Logs to step through. The engine works out each frame, so the viewer needs no rules of its own."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from games.engine.deal import Deal
from games.engine.moves import RESIGN, Move
from games.engine.playthrough import positions_of
from games.engine.position import Position


@dataclass(frozen=True)
class Track:
    """One log on one deal. The page gets only the cards that the log showed, never the deal."""

    label: str
    deal: Deal
    log: Sequence[Move]

    def frames(self) -> dict[str, Any]:
        entries = [entry for entry in self.log if entry != RESIGN]
        positions = positions_of(self.deal, entries)
        changes = [_change(before, after) for before, after in pairwise(positions)]
        return {"opening": positions[0].to_json(), "entries": entries, "changes": changes}


def _change(before: Position, after: Position) -> dict[str, Any]:
    piles = {name: cards for name, cards in after.piles.items() if cards != before.piles[name]}
    return {"piles": piles, "stock": after.stock, "redeals": after.redeals}
