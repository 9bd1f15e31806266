"""The order on a board, as one number: the lower key is the better score, and equal keys share a rank."""

from collections.abc import Iterable, Iterator

from games.engine.cards import PACK
from games.engine.score import Score

ALL_CARDS = len(PACK)
# From the top: net, cards up, helps and moves, 16 bits each. The first two make a band.
_FIELD = 1 << 16
_BAND = _FIELD * _FIELD


def key_of(score: Score) -> int:
    band = (ALL_CARDS - score.net) * _FIELD + ALL_CARDS - score.cards_up
    return band * _BAND + score.helps * _FIELD + score.moves


def score_of(key: int) -> Score:
    return Score(ALL_CARDS - band_of(key) % _FIELD, key // _FIELD % _FIELD, key % _FIELD)


def band_of(key: int) -> int:
    """Keys with the same net and cards up. A board has a few hundred bands at most, however many play."""
    return key // _BAND


def keys_in(band: int) -> range:
    return range(band * _BAND, (band + 1) * _BAND)


def shared_ranks(keys: Iterable[int], first_place: int = 1, first_rank: int = 1) -> Iterator[int]:
    """Ranks as 1, 2, 2, 4 for keys in order. A later page may begin in the middle of a tie."""
    rank, previous = first_rank, None
    for place, key in enumerate(keys, first_place):
        if previous is not None and key != previous:
            rank = place
        previous = key
        yield rank
