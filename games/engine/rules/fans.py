"""The Fan, Trefoil and La Belle Lucie: three values of one class."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

from games.engine.cards import KING, SUIT_SYMBOLS, Card, Pile, card_of
from games.engine.deal import Deal, Shuffler, check_cards, check_layout, split
from games.engine.messages import InputError, Message, _
from games.engine.moves import REDEAL, Move
from games.engine.position import Position, is_foundation, pile_names
from games.engine.rules.suits import SuitRules

FAN_SIZE = 3


@dataclass(eq=False)
class FanRules(SuitRules):
    family = "fans"
    layouts: tuple[tuple[int, ...], ...]  # the sizes of the fans: we deal the first, and accept them all
    kings_fill_gaps: bool = False
    redeals: int = 0

    def __post_init__(self) -> None:
        super().__post_init__()
        self.fans = pile_names("t", len(self.layouts[0]))
        self.piles = (*self.foundations, *self.fans)
        self.deal_parts = ("fans", "redeals") if self.redeals else ("fans",)

    def shuffle(self, shuffler: Shuffler) -> Deal:
        cards = iter(shuffler.shuffled(self.dealt))
        fans = tuple(tuple(next(cards) for _card in range(size)) for size in self.layouts[0])
        return Deal(self.slug, fans, redeals=tuple(tuple(shuffler.shuffled()) for _redeal in range(self.redeals)))

    def check(self, deal: Deal) -> None:
        check_cards(chain(*deal.fans), self.dealt)
        check_layout(deal.fans, *self.layouts)
        if len(deal.redeals) > self.redeals:
            raise InputError(_("this game has at most %(count)d redeals", count=self.redeals))
        for number, order in enumerate(deal.redeals, 1):
            try:
                check_cards(order)
            except InputError as error:
                raise InputError(_("in redeal %(number)d, %(fault)s", number=number, fault=error.message)) from None

    def opening(self, deal: Deal) -> Position:
        return self._laid_out(self.up_at_start, deal.fans, len(deal.redeals))

    def _laid_out(self, up: dict[str, Pile], fans: Sequence[Pile], redeals: int) -> Position:
        laid = {str(name): tuple(fan) for name, fan in zip_longest(self.fans, fans, fillvalue=())}
        return Position(self.slug, up | laid, redeals=redeals)

    def targets(self, position: Position, source: str, card: Card) -> Iterator[str]:
        piles = position.piles
        if self.accepts(position, self.homes[card], card):
            yield self.homes[card]
        if card.rank < KING:
            parent = card_of(card.rank + 1, card.suit)
            yield from (fan for fan in self.fans if piles[fan] and piles[fan][-1] == parent)
        elif self.kings_fill_gaps and len(piles[source]) > 1:
            yield from (fan for fan in self.fans if not piles[fan])

    def why_not(self, position: Position, source: str, target: str, card: Card) -> Message:
        if target == self.homes[card]:
            return self.why_not_home(position, card)
        if is_foundation(target):
            return _("%(card)s belongs on the %(suit)s foundation", card=card, suit=SUIT_SYMBOLS[card.suit])
        if not position.piles[target]:
            if not self.kings_fill_gaps:
                return _("an empty fan stays empty in this game")
            if card.rank == KING:
                return _("%(card)s has a fan to itself already", card=card)
            return _("only a king may move to an empty fan")
        if card.rank < KING:
            return _("%(card)s goes only on %(parent)s", card=card, parent=card_of(card.rank + 1, card.suit))
        if self.kings_fill_gaps:
            return _("%(card)s goes only to an empty fan or its foundation", card=card)
        return _("%(card)s goes only to its foundation", card=card)

    def open_reveal(self, position: Position) -> Move | None:
        return REDEAL if position.redeals and not position.won else None

    def why_no_reveal(self, position: Position, move: Move) -> Message:
        if move == REDEAL and self.redeals:
            return _("no redeal is left")
        return super().why_no_reveal(position, move)

    def revealed(self, position: Position, deal: Deal) -> Position:
        up = {name: position.piles[name] for name in self.foundations}
        left = [card for card in deal.redeals[-position.redeals] if card.rank > len(up[self.homes[card]])]
        return self._laid_out(up, split(left, FAN_SIZE), position.redeals - 1)


_TWO_PAIRS_LAST = (3,) * 16 + (2, 2)
_ONE_CARD_LAST = (3,) * 17 + (1,)

VARIANTS = (
    FanRules("fan", _("The Fan"), (_TWO_PAIRS_LAST, _ONE_CARD_LAST), kings_fill_gaps=True),
    FanRules("trefoil", _("Trefoil"), ((3,) * 16,), start_up=1, redeals=2),
    FanRules("la-belle-lucie", _("La Belle Lucie"), (_ONE_CARD_LAST,), redeals=2),
)
