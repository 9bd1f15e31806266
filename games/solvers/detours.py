"""Longer ways to the same win, for simulated players."""

from collections.abc import Iterator

from games.engine.deal import Deal
from games.engine.moves import Move, card_move, is_card_move, piles_of
from games.engine.playthrough import Playthrough


def ways_of(deal: Deal, solution: list[Move]) -> Iterator[tuple[list[Move], list[Move]]]:
    """For each move: itself, and two moves with the same effect if there are any."""
    game = Playthrough.start(deal)
    for move in solution:
        after = game.extended([move])
        yield [move], next(_detours(game, move, after), [move])
        game = after


def _detours(game: Playthrough, move: Move, after: Playthrough) -> Iterator[list[Move]]:
    if not is_card_move(move):
        return
    source, target = piles_of(move)
    for first in filter(is_card_move, game.legal_moves()):
        start, stop = piles_of(first)
        if start == source and stop != target:
            halfway, second = game.extended([first]), card_move(stop, target)
            if second in halfway.legal_moves() and halfway.extended([second]).position == after.position:
                yield [first, second]
