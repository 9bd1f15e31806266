"""Grandfather's Clock and Flower Garden: open columns, built down whatever the suit."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain

from games.engine.cards import KING, Card, next_rank, pile_of
from games.engine.deal import Deal, Shuffler, check_cards, check_layout, split
from games.engine.messages import Message, _, rank_name
from games.engine.position import Position, is_foundation, pile_names
from games.engine.rules.suits import SuitRules, in_suit


@dataclass(eq=False)
class ColumnRules(SuitRules):
    family = "columns"
    layout: tuple[int, ...]  # the sizes of the columns
    king_on_ace: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        self.columns = pile_names("t", len(self.layout))
        self.bouquet = pile_names("b", len(self.dealt) - sum(self.layout))
        self.piles = (*self.foundations, *self.columns, *self.bouquet)
        self.deal_parts = ("fans", "bouquet") if self.bouquet else ("fans",)

    def parent_rank(self, rank: int) -> int | None:
        """The rank on which a card of `rank` may lie."""
        return next_rank(rank) if rank < KING or self.king_on_ace else None

    def shuffle(self, shuffler: Shuffler) -> Deal:
        cards, laid = shuffler.shuffled(self.dealt), sum(self.layout)
        return Deal(self.slug, split(cards[:laid], self.layout[0]), tuple(cards[laid:]))

    def check(self, deal: Deal) -> None:
        check_cards(chain(*deal.fans, deal.bouquet), self.dealt)
        check_layout(deal.fans, self.layout)

    def opening(self, deal: Deal) -> Position:
        laid = zip((*self.columns, *self.bouquet), (*deal.fans, *split(deal.bouquet, 1)), strict=True)
        return Position(self.slug, self.up_at_start | dict(laid))

    def targets(self, position: Position, source: str, card: Card) -> Iterator[str]:
        if self.accepts(position, self.homes[card], card):
            yield self.homes[card]
        parent, piles = self.parent_rank(card.rank), position.piles
        yield from (column for column in self.columns if piles[column] and piles[column][-1].rank == parent)
        yield from (column for column in self.columns if not piles[column])

    def why_not(self, position: Position, source: str, target: str, card: Card) -> Message:
        if target in self.bouquet:
            return _("no card goes back to the bouquet")
        if target == self.homes[card]:
            return self.why_not_home(position, card)
        if is_foundation(target):
            return _("%(card)s belongs on another foundation", card=card)
        if parent := self.parent_rank(card.rank):
            return _("%(card)s goes only on any %(rank)s, or in an empty column", card=card, rank=rank_name(parent))
        return _("%(card)s goes only to an empty column or its foundation", card=card)

    def pile_sizes(self, pile: str) -> range:
        if is_foundation(pile):
            return range(self.start_up, len(self.foundations[pile]) + 1)
        return range(2) if pile in self.bouquet else super().pile_sizes(pile)


_DIAL = pile_of(["TH", "JS", "QD", "KC", "2H", "3S", "4D", "5C", "6H", "7S", "8D", "9C"])

VARIANTS = (
    ColumnRules(
        "grandfathers-clock",
        _("Grandfather's Clock"),
        layout=(5,) * 8,
        orders=[in_suit(first, hour) for hour, first in enumerate(_DIAL, 1)],
        start_up=1,
        king_on_ace=True,
    ),
    ColumnRules("flower-garden", _("Flower Garden"), layout=(6,) * 6),
)
