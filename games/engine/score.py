"""How well an attempt went."""

from dataclasses import dataclass

HELP_COST = 3


@dataclass(frozen=True, slots=True)
class Score:
    cards_up: int
    helps: int  # Tips, and undos of a turn or a redeal
    moves: int  # card moves that still stand

    @property
    def net(self) -> int:
        return max(0, self.cards_up - HELP_COST * self.helps)
