"""A game's part of its address: its slug in English, and its name in any other language."""

from django.utils.text import slugify
from django.utils.translation import get_language

from games.engine.catalog import GAMES
from games.wording import say

SPELLED_OUT = str.maketrans({"æ": "ae", "ø": "oe", "å": "aa"})


def address_of(game: str) -> str:
    if get_language().startswith("en"):
        return game
    return slugify(say(GAMES[game].name).lower().translate(SPELLED_OUT))


class GameAddressConverter:
    regex = "[a-z0-9-]+"

    def to_python(self, value: str) -> str:
        for game in GAMES:
            if address_of(game) == value:
                return game
        raise ValueError(value)

    def to_url(self, value: str) -> str:
        if value not in GAMES:
            raise ValueError(value)
        return address_of(value)
