"""Deals as people save and paste them: JSON in any usual shape, and boards as other patience programs print them."""

from io import StringIO
from itertools import islice

from games.engine.deal import Deal
from games.engine.messages import InputError, _
from games.reading.files import read_records
from games.reading.records import LineError, Record

__all__ = ["LineError", "Record", "read_one_deal", "read_records"]


def read_one_deal(text: str, game: str | None = None) -> Deal:
    """Raises `InputError` with what is wrong."""
    records = list(islice(read_records(StringIO(text, newline=None), game), 2))
    deal = records[0].deal(game) if records else None
    if deal is None or len(records) > 1:
        raise InputError(_("give exactly one deal"))
    return deal
