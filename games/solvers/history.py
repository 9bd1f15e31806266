"""The earlier tables of a game, worked back from what Tip may know."""

from games.engine.catalog import GAMES
from games.engine.moves import piles_of
from games.engine.position import Position, is_foundation
from games.engine.sight import Sight


def history_of(sight: Sight) -> list[Position]:
    """The table before each move, and now. It reaches back to the last redeal, or as far as the moves fit the table."""
    position, rules = sight.position, GAMES[sight.position.game]
    history = [position]
    for move in reversed(sight.moves):
        source, target = piles_of(move)
        if source == target or source not in position.piles or not position.piles.get(target) or is_foundation(source):
            break
        position = position.moved(target, source)
        fits = all(len(position.piles[pile]) in rules.pile_sizes(pile) for pile in (source, target))
        if not fits or target not in rules.targets(position, source, position.piles[source][-1]):
            break
        history.append(position)
    return history[::-1]
