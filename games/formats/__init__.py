"""Deals as people save and paste them: JSON in any usual shape, and boards as other patience programs print them."""

from contextlib import suppress
from io import StringIO
from itertools import islice

from games.engine.catalog import GAMES
from games.engine.messages import InputError, _
from games.formats.files import read_records
from games.formats.records import LineError, Record

__all__ = ["LineError", "OtherGameError", "Record", "read_one", "read_records"]


class OtherGameError(InputError):
    """The text is a whole deal of each of the games in `fitting`, but not of the one that was asked for."""

    def __init__(self, wanted: str, fitting: list[str]) -> None:
        first, *others = (GAMES[game].name for game in fitting)
        found = _("%(one)s or %(other)s", one=first, other=others[0]) if others else first
        super().__init__(_("this is a deal of %(found)s, not %(wanted)s", found=found, wanted=GAMES[wanted].name))
        self.fitting = fitting


def read_one(text: str, game: str) -> Record:
    """The text's one deal, which is a sound deal of `game`. Raises `InputError` with what is wrong."""
    try:
        return _checked(text, game)
    except InputError:
        fitting = []
        for other in GAMES:
            with suppress(InputError):
                _checked(text, other)
                fitting.append(other)
        if fitting:
            raise OtherGameError(game, fitting) from None
        raise


def _checked(text: str, game: str) -> Record:
    records = list(islice(read_records(StringIO(text, newline=None), game), 2))
    if records:
        records[0].deal(game)
    if len(records) != 1:
        raise InputError(_("give exactly one deal"))
    return records[0]
