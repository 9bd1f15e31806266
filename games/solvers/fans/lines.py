"""Turns what a search found into moves."""

from collections.abc import Iterator

from games.engine.moves import Move, card_move
from games.solvers.fans.layout import Layout
from games.solvers.fans.masks import ACES, ALL, BIT, CARD, KINGS, each
from games.solvers.fans.search import Builds


def moves_of(layout: Layout, builds: Builds, goal: int = ALL) -> Iterator[Move]:
    """The builds in order, with each card of `goal` played up as soon as it can be."""
    fans = [[BIT[card] for card in fan] for fan in layout.fans]
    tops = {fan[-1]: number for number, fan in enumerate(fans) if fan}
    up = layout.up

    def lift(card: int) -> str:
        number = tops.pop(card)
        fans[number].pop()
        if fans[number]:
            tops[fans[number][-1]] = number
        return f"t{number + 1}"

    def play_up() -> Iterator[Move]:
        nonlocal up
        while card := next((card for card in each((up + ACES) & goal) if card in tops), 0):
            up |= card
            yield card_move(lift(card), f"f{CARD[card].suit + 1}")

    yield from play_up()
    for cards in builds:
        for card in each(cards):
            if not card & up:
                target = fans.index([]) if card & KINGS else tops.pop(card << 1)
                yield card_move(lift(card), f"t{target + 1}")
                fans[target].append(card)
                tops[card] = target
                yield from play_up()
