"""One won game of each kind, with undos in it. They need no solver, and never change."""

import json
from pathlib import Path

from games.engine.catalog import practice_deal

RECORDED = json.loads(Path(__file__).with_name("recorded_games.json").read_text())


def recorded_game(game):
    """The deal and its log."""
    return practice_deal(game, RECORDED[game]["number"]), RECORDED[game]["log"].split()
