"""Every game, in the order in which the site shows them, and their numbered and seeded deals."""

from games.engine.deal import Deal, Shuffler
from games.engine.messages import InputError, _, quoted
from games.engine.rules import calculation, columns, fans
from games.engine.rules.base import Rules

GAMES: dict[str, Rules] = {rules.slug: rules for family in (calculation, fans, columns) for rules in family.VARIANTS}

LAST_PRACTICE_NUMBER = 999_999_999


def rules_for(game: object) -> Rules:
    if isinstance(game, str) and game in GAMES:
        return GAMES[game]
    raise InputError(_("there is no game %(game)s: choose from %(games)s", game=quoted(game), games=tuple(GAMES)))


def practice_deal(game: str, number: int) -> Deal:
    if not 1 <= number <= LAST_PRACTICE_NUMBER:
        raise InputError(_("deals are numbered from 1 to %(last)d", last=LAST_PRACTICE_NUMBER))
    return rules_for(game).shuffle(Shuffler(f"{game}/practice/{number}"))


def seeded_deal(game: str, seed: bytes) -> Deal:
    """A daily's or a race's deal. No seed shares its key with a practice number."""
    return rules_for(game).shuffle(Shuffler(f"{game}/seed/{seed.hex()}"))
