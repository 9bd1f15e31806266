"""Games and tables of Calculation, and a search with no cleverness to judge them by."""

from functools import cache
from itertools import count
from random import Random

from games.engine.catalog import practice_deal
from games.engine.moves import TURN
from games.engine.playthrough import Playthrough
from games.solvers.calculation.simple_player import simple_move
from games.solvers.calculation.solver import SOLVER
from games.solvers.calculation.table import END_SLOTS, RANK_OF, RankTable


def deal_of(number):
    return practice_deal("calculation", number)


@cache
def tips_win():
    """The first practice deal that Tip wins, and its moves."""
    return next((deal, proof.moves) for deal in map(deal_of, count(1)) if (proof := SOLVER.prove(deal)))


def simple_game(number, cards=48):
    """The game once the simple player has placed so many cards."""
    game = Playthrough.start(deal_of(number))
    for _card in range(cards):
        game = game.extended([TURN])
        while move := simple_move(RankTable.of(game.position)):
            game = game.extended([move])
    return game


def small_table(seed, most_cards=12):
    """A random end-game, and the ranks of its stock in a random order."""
    chance = Random(seed)
    nexts = tuple(end - chance.randint(0, most_cards // 4) for end in END_SLOTS)
    ranks = [RANK_OF[slot] for first, end in zip(nexts, END_SLOTS, strict=True) for slot in range(first, end)]
    chance.shuffle(ranks)
    wastes, dealt = [[], [], [], []], chance.randint(len(ranks) // 2, len(ranks))
    for rank in ranks[:dealt]:
        chance.choice(wastes).append(rank)
    return RankTable(nexts, tuple(map(tuple, wastes))), tuple(ranks[dealt:])


@cache
def comes_out(table, coming=()):
    """Tries every move, with the `coming` ranks turned first and then every order of the rest."""
    if table.won or any(comes_out(table.after(move), coming) for move in table.card_moves()):
        return True
    ranks = coming[:1] or [rank for rank, left in enumerate(table.stock()) if left]
    return not table.hand and any(comes_out(table.turned(rank), coming[1:]) for rank in ranks)
