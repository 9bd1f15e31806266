"""Deciding a deal whose redeals are known."""

from games.engine.deal import Deal, split
from games.engine.rules.fans import FAN_SIZE
from games.solvers.fans.layout import Layout
from games.solvers.fans.masks import BIT


def layout_of(deal: Deal, redealt: int, up: int) -> Layout:
    """The table after so many redeals, of which the last was made with these cards up."""
    if not redealt:
        return Layout(deal.game, deal.fans)
    return Layout(deal.game, split([card for card in deal.redeals[redealt - 1] if not BIT[card] & up], FAN_SIZE))
