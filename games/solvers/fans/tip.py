"""Tip for the fan games."""

from games.engine.catalog import GAMES
from games.engine.messages import _
from games.engine.moves import REDEAL
from games.engine.sight import Sight
from games.solvers.answers import Tip
from games.solvers.fans.budget import unlimited
from games.solvers.fans.layout import Layout
from games.solvers.fans.lines import moves_of
from games.solvers.fans.masks import ALL
from games.solvers.fans.search import find_builds, outcomes, trimmed


def tip(sight: Sight) -> Tip:
    position = sight.position
    layout = Layout.of(position)
    goal = max(outcomes(layout, unlimited), key=lambda up: (up.bit_count(), up))
    builds = trimmed(layout, unlimited, find_builds(layout, unlimited, goal) or (), goal)
    lost = goal != ALL and not position.redeals
    if move := next(moves_of(layout, builds, goal), None):
        return Tip(move, _("this gets the most cards up"), lost)
    if position.redeals and not position.won:
        return Tip(REDEAL, _("nothing more can go up: redeal"))
    return Tip(next(iter(GAMES[position.game].legal_moves(position)), None), _("nothing more can go up"), lost)
