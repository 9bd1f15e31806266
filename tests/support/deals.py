"""Deals built around a few chosen fans, for tests that need a certain position."""

from games.engine.cards import PACK
from games.engine.catalog import GAMES, practice_deal


def fan_deal(*chosen, game="fan"):
    """`chosen` are the first fans, as in "2C 9D 7S". In the other fans the low cards lie deepest."""
    fans = [fan.split() for fan in chosen]
    dealt = practice_deal(game, 1)
    used = {card for fan in fans for card in fan}
    rest = sorted({card for fan in dealt.fans for card in fan} - used, key=lambda card: (card.rank, card.suit))
    others = [[] for _fan in dealt.fans[len(fans) :]]
    for depth in range(3):
        for fan, size in zip(others, GAMES[game].layouts[0][len(fans) :], strict=True):
            if depth < size:
                fan.append(rest.pop(0))
    return dealt.to_json() | {"fans": fans + others}


def long_fan():
    """The deal and the moves that build all the spades on one fan, which then holds 15 cards."""
    low = iter(card for card in PACK if card.suit != 3 and card.rank > 1)
    deal = fan_deal(*(f"{next(low)} {next(low)} {rank}S" for rank in "KQJT98765432A"))
    return deal, [f"t{number}-t1" for number in range(2, 14)]


def calculation_deal(first=""):
    """With these cards turned first."""
    stock = first.split()
    rest = [card for card in PACK if card not in (*stock, "AC", "2C", "3C", "4C")]
    return {"game": "calculation", "stock": stock + rest}


def in_order(game="fan"):
    """A deal in which nothing is left but to play up."""
    cards = iter(sorted(PACK, key=lambda card: -card.rank))
    return {"game": game, "fans": [[next(cards) for _card in range(size)] for size in GAMES[game].layouts[0]]}
