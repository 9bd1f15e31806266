"""python -m benchmarks.fair_play [--games N] counts the simulated honest wins that would be set aside.

A win of Calculation is the simple player's, or an expert's who agrees with Tip on nine moves of ten. In the other
games it is the vouched win with random detours. Each gets a new pace. The baseline is the same wins sent by a script.
"""

import argparse
from collections import Counter
from collections.abc import Iterator, Sequence
from math import log
from random import Random

from games.engine.catalog import GAMES, practice_deal
from games.engine.deal import Deal
from games.engine.moves import REVEALS, TURN, Move, is_move_up
from games.engine.playthrough import Playthrough
from games.solvers.answers import Level
from games.solvers.calculation.simple_player import simple_move
from games.solvers.calculation.table import RankTable
from games.solvers.catalog import solver_for
from games.solvers.detours import ways_of
from games.solvers.practice import practice_numbers
from leaderboards.fair_play import QUICKEST_WIN_MS, is_copy, too_fast

DEALS = 20
WINS_ON_A_DEAL = 50
EXPERTS_ON_A_DEAL = 5
# A player's median time for a move lies between these, and varies from move to move.
QUICKEST_MS, SLOWEST_MS, SPREAD = 700, 5_000, 0.6
HAND_MS = 250  # the least for any move
FIRST_LOOK = 5  # at the layout, as a number of moves
ONE_GESTURE_SHARE = 0.5  # of players let the table play cards up, where it can
OFFLINE_SHARE = 0.1  # of games arrive in as few requests as can be

Win = tuple[Sequence[Move], Sequence[Move]]  # a log, and Tip's on the same deal


def wins_of(game: str, chance: Random) -> Iterator[Win]:
    for number in practice_numbers(game, Level.EASY)[:DEALS]:
        deal = practice_deal(game, number)
        proof = solver_for(game).prove(deal)
        assert proof
        if GAMES[game].family == "calculation":
            tries = (_calculation(deal, chance, count < EXPERTS_ON_A_DEAL) for count in range(WINS_ON_A_DEAL))
            yield from ((played.standing, proof.moves) for played in tries if played.won)
        else:
            ways = list(ways_of(deal, list(proof.moves)))
            for _win in range(WINS_ON_A_DEAL):
                care = chance.random()
                yield [move for way in ways for move in way[chance.random() > care]], proof.moves


def _calculation(deal: Deal, chance: Random, is_expert: bool) -> Playthrough:
    game = Playthrough.start(deal)
    while legal := game.legal_moves():
        if is_expert and chance.random() < 0.9:
            move = solver_for(deal.game).tip(game.sight()).move
        else:
            move = simple_move(RankTable.of(game.position), chance.random)
        game = game.extended([move or (TURN if TURN in legal else legal[0])])
    return game


def arrivals_by_hand(game: str, moves: Sequence[Move], chance: Random) -> list[tuple[int, int]]:
    pace = chance.uniform(log(QUICKEST_MS), log(SLOWEST_MS))
    plays_up = GAMES[game].family == "fans" and chance.random() < ONE_GESTURE_SHARE
    is_offline = chance.random() < OFFLINE_SHARE

    def thought() -> int:
        return max(HAND_MS, round(chance.lognormvariate(pace, SPREAD)))

    clock, waiting, appends = sum(thought() for _move in range(FIRST_LOOK)), 0, []
    for count, move in enumerate(moves, 1):
        clock += 0 if plays_up and is_move_up(move) else thought()
        waiting += 1
        if not is_offline or move in REVEALS or count == len(moves):
            appends.append((clock, waiting))
            waiting = 0
    return appends


def verdict(win: Win, appends: Sequence[tuple[int, int]]) -> str:
    if too_fast(win[0], appends) or appends[-1][0] <= QUICKEST_WIN_MS:
        return "too_fast"
    return "copied" if is_copy(*win) else "fair"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=100_000)
    games, chance = parser.parse_args().games, Random(1)
    for place, game in enumerate(GAMES):
        wins = list(wins_of(game, chance))
        drawn = chance.choices(wins, k=len(range(place, games, len(GAMES))))
        by_hand = Counter(verdict(win, arrivals_by_hand(game, win[0], chance)) for win in drawn)
        by_script = Counter(verdict(win, [(20 * at, 1) for at in range(1, len(win[0]) + 1)]) for win in wins)
        distinct = len({tuple(win[0]) for win in wins})
        print(f"{game}, {distinct} different wins. By hand: {dict(by_hand)}. By script: {dict(by_script)}.", flush=True)


if __name__ == "__main__":
    main()
