"""Damaged deals, positions and logs are read or refused in words. FUZZ_ROUNDS=100000 makes a long run."""

import json
import os
from collections import Counter
from io import BufferedReader, BytesIO
from random import Random

import pytest

from games.engine.catalog import GAMES
from games.engine.messages import InputError
from games.engine.parsing import read_deal, read_sight
from games.engine.playthrough import replay
from games.formats import read_records
from games.formats.files import as_text
from pages.own_deal import example
from tests.support.recorded import recorded_game

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "500"))
SCRAPS = [*(b'{ } [ ] " , : \\ - 10 AH null 1e999 \\ud800 turn undo t1-f1 Foundations: H-A'.split()), b"\n", b"\r"]
SCRAPS += [b"\0", b"\xff\xfe", b"\xef\xbb\xbf", b"\xe2\x99", b"[" * 2000, b"9" * 5000, b" " * 5000]
VALUES = [None, True, -1, 0, 2, 10**30, 1.5, "", "AH", "10♥", "\ud800", "fan", "turn", "undo", "h-f1", [], {}, [[]]]
VALUES += [{"game": []}, json.loads("[" * 500 + "]" * 500)]


def damaged_bytes(random, raw):
    for _blow in range(random.randint(1, 3)):
        start = random.randrange(len(raw) + 1)
        piece = random.choice([b"", random.choice(SCRAPS), random.randbytes(2), raw[start // 2 :][:40]])
        raw = raw[:start] + piece + raw[start + random.choice([0, 0, 1, 3, 50]) :]
    return raw


def damaged_value(random, value):
    if not value or not isinstance(value, (dict, list)) or random.random() < 0.15:
        return random.choice(VALUES)
    copy, key = value.copy(), random.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if random.random() < 0.2:
        del copy[key]
    else:
        copy[key] = damaged_value(random, value[key])
    return copy


def survives(game, attempt):
    random, outcomes = Random(game), Counter()
    for _round in range(ROUNDS):
        try:
            attempt(random)
            outcomes["read"] += 1
        except InputError as error:
            outcomes["refused" if str(error).isprintable() and len(str(error)) < 500 else repr(error)] += 1
    assert set(outcomes) == {"read", "refused"}


@pytest.mark.parametrize("game", GAMES)
def test_damaged_files(game):
    deal, log = recorded_game(game)
    whole = {**deal.to_json(), "moves": log[:12]}
    samples = [json.dumps(whole), json.dumps([whole], indent=1), example(game) + "\nMoves: " + " ".join(log[:3])]

    def read(random):
        raw = damaged_bytes(random, random.choice(samples).encode())
        for record in read_records(as_text(BufferedReader(BytesIO(raw))), game):
            replay(record.deal(game), record.log())

    survives(game, read)


@pytest.mark.parametrize("game", GAMES)
def test_damaged_deals_positions_and_logs(game):
    deal, log = recorded_game(game)
    sight = replay(deal, log[:30]).sight()
    seen = {**sight.position.to_json(), "moves": list(sight.moves), "turned": list(sight.turned)}

    def read(random):
        match random.randrange(3):
            case 0:
                replay(read_deal(damaged_value(random, deal.to_json())), log[:10])
            case 1:
                GAMES[game].legal_moves(read_sight(damaged_value(random, seen)).position)
            case _:
                replay(deal, [random.choice([*VALUES, *log]) if random.random() < 0.05 else move for move in log[:30]])

    survives(game, read)
