"""What may never change about a game: its deals, its Danish address, and one won game with undos in it.

A new game is recorded once, after its practice deals have been graded:

    python -m tests.support.recorded SLUG DANISH_ADDRESS
"""

import json
import sys
from hashlib import sha256
from pathlib import Path

from games.engine.catalog import GAMES, LAST_PRACTICE_NUMBER, practice_deal, seeded_deal
from games.engine.playthrough import positions_of, replay
from games.solvers.answers import Level
from games.solvers.catalog import solver_for
from games.solvers.practice import practice_numbers

FILE = Path(__file__).with_name("recorded_games.json")
RECORDED = json.loads(FILE.read_text())


def recorded_game(game):
    """The deal and its log."""
    return practice_deal(game, RECORDED[game]["number"]), RECORDED[game]["log"].split()


def deal_digests(game):
    deals = practice_deal(game, 1), practice_deal(game, LAST_PRACTICE_NUMBER), seeded_deal(game, bytes(range(32)))
    return " ".join(_digest(deal.to_json())[:12] for deal in deals)


def positions_digest(deal, log):
    return _digest([position.to_json() for position in positions_of(deal, log)])[:16]


def _digest(value):
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


def _record(game, danish_address):
    number = practice_numbers(game, Level.EASY)[0]
    deal = practice_deal(game, number)
    moves = solver_for(game).prove(deal).moves
    log = [moves[0], "undo", *moves]
    score = replay(deal, log).score()
    return {
        "number": number,
        "log": " ".join(log),
        "helps": score.helps,
        "moves": score.moves,
        "positions": positions_digest(deal, log),
        "deals": deal_digests(game),
        "danish_address": danish_address,
    }


if __name__ == "__main__":
    if len(sys.argv) != 3 or sys.argv[1] not in GAMES.keys() - RECORDED:
        sys.exit("Give the slug of a game that is not yet recorded, and its Danish address.")
    FILE.write_text(json.dumps(RECORDED | {sys.argv[1]: _record(*sys.argv[1:])}, indent=2) + "\n")
