"""One deal from a file, not yet checked, and where it stood."""

from collections.abc import Mapping
from dataclasses import dataclass

from games.engine.deal import Deal
from games.engine.messages import InputError, Message, _
from games.engine.reading import read_deal, read_list


class LineError(InputError):
    def __init__(self, line: int, cause: Message) -> None:
        super().__init__(_("line %(line)d: %(cause)s", line=line, cause=cause))


@dataclass(frozen=True, slots=True)
class Record:
    line: int
    fields: Mapping[str, object]

    def deal(self, game: str | None) -> Deal:
        return read_deal(self.fields, game)

    def log(self) -> list[object]:
        moves = self.fields.get("moves", self.fields.get("solution"))
        if moves is None:
            raise InputError(_("“moves” is missing"))
        return [*moves.replace(",", " ").split()] if isinstance(moves, str) else read_list(moves, "moves")
