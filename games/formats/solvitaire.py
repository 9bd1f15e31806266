"""Deals as the solver Solvitaire writes them. Its piles run from the bottom card up, as ours do."""

from collections.abc import Mapping

from games.engine.cards import RANKS, Card, find_card
from games.engine.parsing import read_card, read_list
from games.formats.ranks import find_rank

TABLEAU = "tableau piles"


def in_our_terms(fields: Mapping[str, object]) -> dict[str, object]:
    fans = [_cards(pile, TABLEAU) for pile in read_list(fields[TABLEAU], TABLEAU)]
    return {**fields, "fans": fans, "bouquet": loose_cards(fields, "reserve")}


def loose_cards(fields: Mapping[str, object], name: str) -> list[Card]:
    """It prints a list of piles here, and reads a list of cards."""
    piles = [item if isinstance(item, list) else [item] for item in read_list(fields.get(name), name)]
    return [card for pile in piles for card in _cards(pile, name)]


def _cards(pile: object, name: str) -> list[Card]:
    """An empty pile is printed as an empty text."""
    return [_card(word) for word in read_list(pile or None, name) if word != ""]


def _card(word: object) -> Card:
    """Every rank may be a number, as in 1H and 13S."""
    if isinstance(word, str) and not find_card(word) and (rank := find_rank(word[:-1])):
        return find_card(RANKS[rank - 1] + word[-1]) or read_card(word)
    return read_card(word)
