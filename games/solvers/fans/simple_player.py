"""The stand-in for a casual player, by whose wins a deal is graded.

It plays up every card that can go, and never undoes. It looks up to three builds ahead for the quickest way to get
another card up, and takes one such way at random; one time in ten it makes any build instead. When it sees no way it
redeals, and with no redeal left it builds at random.
"""

from collections.abc import Iterator
from functools import cache
from random import Random

from games.engine.deal import Deal
from games.solvers.fans.layout import ALL, KINGS, Layout, each, runs
from games.solvers.fans.whole_deal import layout_of

GAMES_PLAYED = 100
LOOKS_AHEAD = 3
CARELESS = 0.1

_State = tuple[int, int]  # `free` and `gone`


def simple_games(deal: Deal) -> Iterator[bool]:
    """Whether it wins, for each of its games on this deal."""
    chance = Random(0).random

    @cache
    def laid_out(redealt: int, up: int) -> tuple[Layout, _State]:
        layout = layout_of(deal, redealt, up)
        return layout, _played_up(layout, layout.free, layout.up)

    @cache
    def builds(layout: Layout, state: _State) -> list[_State]:
        free, gone = state
        return [_played_up(layout, free | layout.uncovered(card), gone | card) for card in _legal(layout, free, gone)]

    @cache
    def quickest(layout: Layout, state: _State, depth: int) -> list[_State]:
        """The builds that get a card up in exactly `depth` builds."""
        if depth == 1:
            return [after for after in builds(layout, state) if runs(after[0]) != runs(state[0])]
        return [after for after in builds(layout, state) if quickest(layout, after, depth - 1)]

    def wins() -> bool:
        up = 0
        for redealt in range(len(deal.redeals) + 1):
            layout, state = laid_out(redealt, up)
            while choices := builds(layout, state):
                ways = next(filter(None, (quickest(layout, state, depth + 1) for depth in range(LOOKS_AHEAD))), None)
                if not ways and redealt < len(deal.redeals):
                    break
                if ways and chance() >= CARELESS:
                    choices = ways
                state = choices[int(chance() * len(choices))]
            up = runs(state[0])
            if up == ALL:
                return True
        return False

    return (wins() for _game in range(GAMES_PLAYED))


def _legal(layout: Layout, free: int, gone: int) -> Iterator[int]:
    up = runs(free)
    tops = free & ~gone & ~((gone & ~up) << 1)
    kings = layout.movable & KINGS if layout.gaps(gone, up) else 0
    return each(tops & (free >> 1 | kings))


def _played_up(layout: Layout, free: int, gone: int) -> _State:
    while leaving := runs(free & ALL) & ~gone:
        gone |= leaving
        free |= layout.uncovered(leaving)
    return free & ALL, gone
