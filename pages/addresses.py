"""A game's part of its address: its slug in English, and its name in any other language."""

from functools import cache

from django.conf import settings
from django.utils import translation
from django.utils.text import slugify

from games.engine.catalog import GAMES
from games.wording import say

SPELLED_OUT = str.maketrans({"æ": "ae", "ø": "oe", "å": "aa"})


@cache
def _addresses(language: str) -> dict[str, str]:
    if language.startswith("en"):
        return {game: game for game in GAMES}
    with translation.override(language):
        return {game: slugify(say(rules.name).lower().translate(SPELLED_OUT)) for game, rules in GAMES.items()}


class GameAddress:
    """Converts between a game's slug and its address in the active language."""

    regex = "[a-z0-9-]+"

    def languages(self) -> list[str]:
        return [translation.get_language() or settings.LANGUAGE_CODE]

    def to_python(self, value: str) -> str:
        for language in self.languages():
            for game, address in _addresses(language).items():
                if address == value:
                    return game
        raise ValueError(value)

    def to_url(self, value: str) -> str:
        if value not in GAMES:
            raise ValueError(value)
        return _addresses(translation.get_language())[value]


class GameAddressInAnyLanguage(GameAddress):
    def languages(self) -> list[str]:
        return [code for code, _name in settings.LANGUAGES]
