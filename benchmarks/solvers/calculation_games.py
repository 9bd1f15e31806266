"""Games of Calculation that a player begins and Tip takes over."""

from random import Random

from games.engine.deal import Deal
from games.engine.moves import TURN, Move
from games.solvers.calculation import advice
from games.solvers.calculation.advice import Outlook, follow
from games.solvers.calculation.simple_player import simple_move

FEWEST_OWN_CARDS, MOST_OWN_CARDS = 8, 44
CARELESSNESS = (1, 5)  # times the simple player's whims


def own_opening(deal: Deal) -> tuple[tuple[Move, ...], Outlook]:
    """The simple player's moves for some of the stock, and the outlook after them. They are the same in every run."""
    chance = Random(str(deal.to_json()))
    outlook, moves = Outlook(), list[Move]()
    carelessness = chance.choice(CARELESSNESS)
    cards = deal.stock[: chance.randint(FEWEST_OWN_CARDS, MOST_OWN_CARDS)]
    for card in cards:
        outlook = outlook.turned(card.rank)
        moves.append(TURN)
        if card is cards[-1] and chance.randrange(2):
            break  # with the card in hand
        while move := simple_move(outlook.table, lambda: carelessness * chance.random()):
            outlook = follow(outlook, move)
            moves.append(move)
    return tuple(moves), outlook


def forget() -> None:
    """Empties Tip's caches, as in a new process."""
    for cached in vars(advice).values():
        if hasattr(cached, "cache_clear"):
            cached.cache_clear()
