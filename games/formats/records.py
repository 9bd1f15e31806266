"""One deal from a file, not yet checked, and where it stood."""

from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace

from games.engine.cards import Card
from games.engine.catalog import GAMES
from games.engine.deal import Deal
from games.engine.messages import InputError, Message, _
from games.engine.parsing import read_deal, read_list
from games.engine.position import is_foundation
from games.engine.rules.base import Rules
from games.engine.shuffle import Shuffler
from games.formats import solvitaire
from games.formats.ranks import find_rank, with_suits


class LineError(InputError):
    def __init__(self, line: int, cause: Message) -> None:
        super().__init__(_("line %(line)d: %(cause)s", line=line, cause=cause))


@dataclass(frozen=True, slots=True)
class Record:
    line: int
    fields: Mapping[str, object]
    square: bool = False  # a board whose piles could be its lines or its columns

    @property
    def redeals_known(self) -> bool:
        """An empty list says that there are none."""
        return self.fields.get("redeals") is not None

    def deal(self, game: str | None, *, columns: bool = False) -> Deal:
        """`columns` settles how a square board is read."""
        if solvitaire.TABLEAU in self.fields and "fans" not in self.fields:
            return _solvitaire_deal(self.fields, game)
        fields, stock = self.fields, self.fields.get("stock")
        if isinstance(stock, list) and stock and all(map(find_rank, stock)):
            fields = {**fields, "stock": with_suits(stock)}
        deal = read_deal(fields, game)
        return replace(deal, fans=tuple(zip(*deal.fans, strict=True))) if columns and self.square else deal

    def log(self) -> list[object]:
        moves = self.fields.get("moves", self.fields.get("solution"))
        if moves is None:
            raise InputError(_("“moves” is missing"))
        return [*moves.replace(",", " ").split()] if isinstance(moves, str) else read_list(moves, "moves")


def check_at_start(up: Iterable[Card], rules: Rules) -> None:
    """Refuses cards on the foundations that do not begin there."""
    piles = rules.opening(rules.shuffle(Shuffler(""))).piles
    ranks = {card.rank for name, pile in piles.items() if is_foundation(name) for card in pile}
    for card in up:
        if card.rank not in ranks:
            raise InputError(_("%(card)s is on a foundation: give the deal as it lies at the start", card=card))


def _solvitaire_deal(given: Mapping[str, object], game: str | None) -> Deal:
    fields, up = solvitaire.in_our_terms(given), solvitaire.loose_cards(given, "foundations")
    game = game or (None if "game" in fields else _only_game(fields))
    if game:
        check_at_start(up, GAMES[game])
    return read_deal(fields, game)


def _only_game(fields: Mapping[str, object]) -> str:
    fitting = []
    for game in GAMES:
        with suppress(InputError):
            fitting.append(read_deal(fields, game).game)
    if len(fitting) != 1:
        raise InputError(_("a board does not say which game it is: name the game, as in --game fan"))
    return fitting[0]
