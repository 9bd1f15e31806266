"""Small positions, written short. Piles are parted by slashes, bottom card first, and all other cards are up."""

from itertools import chain, zip_longest

from games.engine.cards import PACK, Pile, pile_of
from games.engine.catalog import GAMES
from games.engine.position import HAND, Position
from games.engine.rules.calculation import FOUNDATIONS, ORDERS, WASTES
from games.engine.rules.suits import SuitRules


def cards(text: str) -> Pile:
    return pile_of(text.split())


def open_table(game: str, piles: str, *, bouquet: str = "", redeals: int = 0) -> Position:
    rules = GAMES[game]
    assert isinstance(rules, SuitRules)
    laid = {f"t{number}": cards(pile) for number, pile in enumerate(piles.split("/"), 1)}
    laid |= {f"b{number}": (card,) for number, card in enumerate(cards(bouquet), 1)}
    down = set(chain(*laid.values()))
    up = {name: tuple(card for card in order if card not in down) for name, order in rules.foundations.items()}
    return Position(game, dict.fromkeys(rules.piles, ()) | up | laid, redeals=redeals)


def calculation_table(heights: tuple[int, int, int, int], wastes: str, *, hand: str = "", stock: str) -> Position:
    laid = {name: cards(pile) for name, pile in zip_longest(WASTES, wastes.split("/"), fillvalue="")}
    laid[HAND] = cards(hand)
    spare = [card for card in PACK if card not in chain(cards(stock), *laid.values())]

    def take(rank: int) -> int:
        return next(at for at, card in enumerate(spare) if card.rank == rank)

    up = {
        name: tuple(spare.pop(take(rank)) for rank in ORDERS[name][:height])
        for name, height in zip(FOUNDATIONS, heights, strict=True)
    }
    return Position("calculation", up | laid, stock=len(cards(stock)))
