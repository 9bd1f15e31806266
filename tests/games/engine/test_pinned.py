"""Links, commitments and stored logs rest on these values. If one changes, the code is wrong, not the test."""

from collections import Counter

import pytest

from games.engine.cards import PACK
from games.engine.catalog import GAMES, practice_deal
from games.engine.deal import Shuffler
from games.engine.messages import InputError
from games.engine.playthrough import replay
from tests.support.recorded import RECORDED, deal_digests, positions_digest, recorded_game


@pytest.mark.parametrize("game", GAMES)
def test_a_number_or_seed_gives_the_same_deal_in_every_release(game):
    assert deal_digests(game) == RECORDED[game]["deals"]


def test_the_first_deal_of_the_fan_begins_as_it_always_has():
    assert practice_deal("fan", 1).fans[:2] == (("TH", "9C", "6S"), ("TC", "QH", "4C"))


@pytest.mark.parametrize("game", GAMES)
def test_a_recorded_game_passes_through_the_same_positions_to_the_same_score(game):
    deal, log = recorded_game(game)
    recorded, score = RECORDED[game], replay(deal, log).score()
    assert positions_digest(deal, log) == recorded["positions"]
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
