"""One deal from a file, not yet checked, and where it stood."""

from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from games.engine.cards import KING, RANKS, SUITS, Card, card_of, find_card
from games.engine.catalog import GAMES
from games.engine.deal import Deal, Shuffler
from games.engine.messages import InputError, Message, _, quoted, rank_name
from games.engine.parsing import read_card, read_deal, read_list
from games.engine.position import is_foundation
from games.engine.rules.base import Rules
from games.engine.rules.calculation import STEPS

_NUMBERS = {str(rank): rank for rank in range(1, KING + 1)}

_TABLEAU = "tableau piles"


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
        if _TABLEAU in self.fields and "fans" not in self.fields:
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
    """A deal as the solver Solvitaire writes it. Its piles run from the bottom card up, as ours do."""
    fields, up = _in_our_terms(given), _loose_cards(given, "foundations")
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
    """Calculation's stock from its ranks alone, since suits play no part in that game."""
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


def _in_our_terms(fields: Mapping[str, object]) -> dict[str, object]:
    fans = [_cards(pile, _TABLEAU) for pile in read_list(fields[_TABLEAU], _TABLEAU)]
    return {**fields, "fans": fans, "bouquet": _loose_cards(fields, "reserve")}


def _loose_cards(fields: Mapping[str, object], name: str) -> list[Card]:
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
