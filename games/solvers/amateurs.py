"""How the two weaker house players choose. They are given a position and nothing else, and they never undo."""

from collections import deque
from collections.abc import Sequence
from random import Random

from games.engine.catalog import GAMES
from games.engine.moves import Move, is_card_move, is_move_up
from games.engine.position import Position

MOVES_AHEAD = 4
POSITIONS_WEIGHED = 400
DAWDLES = 0.3  # how often the steady player builds before it has looked ahead
OVERLOOKS = 0.45  # how often the beginner misses that a card can go up
HASTE = 4  # how strongly the beginner leans to the first move that it sees


def beginner(position: Position, chance: Random) -> Sequence[Move]:
    """Often plays a card up if it can, and otherwise makes any move."""
    moves = GAMES[position.game].legal_moves(position)
    if chance.random() >= OVERLOOKS:
        moves = list(filter(is_move_up, moves)) or moves
    return [moves[int(len(moves) * chance.random() ** HASTE)]] if moves else []


def steady(position: Position, chance: Random) -> Sequence[Move]:
    """Mostly takes the shortest way that it sees to one more card up. If it sees none, it redeals or makes any move."""
    rules = GAMES[position.game]
    builds = [move for move in rules.legal_moves(position) if is_card_move(move) and not is_move_up(move)]
    if builds and chance.random() < DAWDLES:
        return [chance.choice(builds)]
    ways = deque[tuple[Position, tuple[Move, ...]]]([(position, ())])
    seen = {_shape(position)}
    while ways:
        reached, way = ways.popleft()
        moves = list(filter(is_card_move, rules.legal_moves(reached)))
        chance.shuffle(moves)
        if up := next(filter(is_move_up, moves), None):
            return (*way, up)
        for move in moves if len(way) < MOVES_AHEAD else ():
            if len(seen) < POSITIONS_WEIGHED and (shape := _shape(after := rules.move_card(reached, move))) not in seen:
                seen.add(shape)
                ways.append((after, (*way, move)))
    reveal = rules.open_reveal(position)
    return [reveal] if reveal else beginner(position, chance)


def _shape(position: Position) -> object:
    """The same whichever empty pile a card went to."""
    return frozenset(position.piles.values())
