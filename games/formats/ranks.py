"""Calculation's stock written without suits, which play no part in that game."""

from collections.abc import Sequence

from games.engine.cards import KING, SUITS, Card, card_of, find_card
from games.engine.messages import InputError, _, quoted, rank_name
from games.engine.rules.calculation import STEPS

_NUMBERS = {str(rank): rank for rank in range(1, KING + 1)}


def find_rank(word: object) -> int | None:
    """As on a card, or as a number from 1 to 13."""
    if not isinstance(word, (str, int)):
        return None
    card = find_card(f"{word}{SUITS[0]}")
    return card.rank if card else _NUMBERS.get(str(word))


def read_rank(word: object) -> int:
    if rank := find_rank(word):
        return rank
    raise InputError(_("%(text)s is not a rank: give suits to all the cards or to none", text=quoted(word)))


def with_suits(words: Sequence[object]) -> list[Card]:
    ranks = list(map(read_rank, words))
    wanted = {rank: len(SUITS) - (rank in STEPS.values()) for rank in _NUMBERS.values()}
    faults = tuple(
        _("%(found)d × %(rank)s instead of %(wanted)d", found=ranks.count(rank), rank=rank_name(rank), wanted=count)
        for rank, count in wanted.items()
        if ranks.count(rank) != count
    )
    if sum(wanted.values()) != len(ranks):
        raise InputError(
            _("the stock must hold %(wanted)d cards, not %(found)d", wanted=sum(wanted.values()), found=len(ranks))
        )
    if faults:
        raise InputError(_("the stock has %(faults)s", faults=faults))
    return [card_of(rank, ranks[:place].count(rank)) for place, rank in enumerate(ranks)]
