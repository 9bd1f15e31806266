"""The names that players give to leagues and tournaments."""

import unicodedata

from kabale.refusals import RefusalError
from leaderboards.leagues.models import MAX_NAME_LENGTH

_EMOJI_JOINER = "\u200d"
# Letters and signs by their category, though they draw nothing.
_BLANKS = frozenset("\u115f\u1160\u2800\u3164\uffa0")


def checked_name(text: str, *, too_long: str, invisible: str, missing: str) -> str:
    """The name, tidied. The other arguments are what a refusal says, and `too_long` is given `most`."""
    name = " ".join(unicodedata.normalize("NFC", text).split())
    if len(name) > MAX_NAME_LENGTH:
        raise RefusalError(422, "invalid", too_long % {"most": MAX_NAME_LENGTH})
    # Unassigned characters pass: they may be emoji that are newer than Python.
    kinds = [unicodedata.category(character) for character in name if character != _EMOJI_JOINER]
    if {"Cc", "Cf", "Cs"}.intersection(kinds) or _BLANKS.intersection(name):
        raise RefusalError(422, "invalid", invisible)
    if all(kind[0] in "MZ" for kind in kinds):
        raise RefusalError(422, "invalid", missing)
    return name
