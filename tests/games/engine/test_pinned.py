"""Links, commitments and stored logs rest on these values. If one changes, the code is wrong, not the test."""

import json
from collections import Counter
from hashlib import sha256

import pytest

from games.engine.cards import PACK
from games.engine.catalog import GAMES, practice_deal, seeded_deal
from games.engine.deal import Shuffler
from games.engine.messages import InputError
from games.engine.playthrough import positions_of, replay
from tests.support.recorded import RECORDED, recorded_game

# The first number, the last number, and a seed.
DEALS = {
    "calculation": ("062a864809aa", "e3dfa3c7a780", "e6ac7c524dfa"),
    "fan": ("7d4e65a7c3fd", "ded0b65fb51c", "8cb265f36af8"),
    "trefoil": ("fab491857c40", "e03e23043f0d", "2ae3064bb8d1"),
    "la-belle-lucie": ("acc48bb1dc18", "ba2c73642d5a", "a4ee052d6866"),
    "grandfathers-clock": ("610721cd6b26", "dbfd335bd690", "9ce353303c9b"),
    "flower-garden": ("31ee880865b4", "d445eeeb2d46", "cea221eb3c8c"),
}


def digest(value):
    return sha256(json.dumps(value, sort_keys=True).encode()).hexdigest()


@pytest.mark.parametrize("game", GAMES)
def test_a_number_or_seed_gives_the_same_deal_in_every_release(game):
    deals = practice_deal(game, 1), practice_deal(game, 999_999_999), seeded_deal(game, bytes(range(32)))
    assert tuple(digest(deal.to_json())[:12] for deal in deals) == DEALS[game]


def test_the_first_deal_of_the_fan_begins_as_it_always_has():
    assert practice_deal("fan", 1).fans[:2] == (("TH", "9C", "6S"), ("TC", "QH", "4C"))


@pytest.mark.parametrize("game", GAMES)
def test_a_recorded_game_passes_through_the_same_positions_to_the_same_score(game):
    deal, log = recorded_game(game)
    recorded, score = RECORDED[game], replay(deal, log).score()
    assert digest([position.to_json() for position in positions_of(deal, log)])[:16] == recorded["positions"]
    assert (score.cards_up, score.helps, score.moves) == (52, recorded["helps"], recorded["moves"])


@pytest.mark.parametrize("number", [0, -1, 1_000_000_000])
def test_other_numbers_are_refused(number):
    with pytest.raises(InputError, match="from 1 to 999999999"):
        practice_deal("fan", number)


def test_every_card_is_as_likely_in_every_place():
    shuffles, cells = 2_600, 52 * 52
    seen = Counter(pair for key in range(shuffles) for pair in enumerate(Shuffler(str(key)).shuffled(PACK)))
    expected = shuffles / 52
    chi_square = sum((count - expected) ** 2 / expected for count in seen.values())
    assert len(seen) == cells
    assert abs(chi_square - 52 * 51) < 4 * (2 * cells) ** 0.5
