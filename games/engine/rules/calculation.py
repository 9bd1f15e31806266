"""Calculation: four foundations that rise by 1, 2, 3 and 4, one pass through the stock, and four wastes."""

from collections.abc import Iterator

from games.engine.cards import KING, PACK, Card, Pile, next_rank
from games.engine.deal import Deal, Shuffler, check_cards
from games.engine.messages import InputError, Message, _, rank_name
from games.engine.moves import TURN, Move, is_move_up, piles_of
from games.engine.position import HAND, Position, is_foundation, pile_names
from games.engine.rules.base import Rules

FOUNDATIONS = pile_names("f", 4)
WASTES = pile_names("w", 4)
STEPS = {name: step for step, name in enumerate(FOUNDATIONS, 1)}  # a step is also the foundation's first rank
ORDERS = {name: tuple(next_rank(0, step * place) for place in range(1, KING + 1)) for name, step in STEPS.items()}


def needed_rank(position: Position, foundation: str) -> int | None:
    height = len(position.piles[foundation])
    return ORDERS[foundation][height] if height < KING else None


class Calculation(Rules):
    slug = family = "calculation"
    name = _("Calculation")
    piles = (*FOUNDATIONS, *WASTES, HAND)
    deal_parts = ("stock",)
    stock = len(PACK) - len(FOUNDATIONS)
    suits_matter = False

    def shuffle(self, shuffler: Shuffler) -> Deal:
        cards = shuffler.shuffled()
        for rank in STEPS.values():
            cards.remove(next(card for card in cards if card.rank == rank))
        return Deal(self.slug, stock=tuple(cards))

    def check(self, deal: Deal) -> None:
        check_cards(deal.stock, all_of_them=False)
        if len(deal.stock) != self.stock:
            raise InputError(
                _("the stock must hold %(wanted)d cards, not %(found)d", wanted=self.stock, found=len(deal.stock))
            )
        starters = _starters(deal)
        if [card.rank for card in starters] != list(STEPS.values()):
            raise InputError(
                _("the stock must leave out an ace, a 2, a 3 and a 4, not %(cards)s", cards=starters),
            )

    def opening(self, deal: Deal) -> Position:
        up = {name: (card,) for name, card in zip(FOUNDATIONS, _starters(deal), strict=True)}
        return Position(self.slug, dict.fromkeys(self.piles, ()) | up, stock=len(deal.stock))

    def accepts(self, position: Position, foundation: str, card: Card) -> bool:
        return needed_rank(position, foundation) == card.rank

    def targets(self, position: Position, source: str, card: Card) -> Iterator[str]:
        yield from (name for name in FOUNDATIONS if self.accepts(position, name, card))
        if source == HAND:
            yield from WASTES

    def why_not(self, position: Position, source: str, target: str, card: Card) -> Message:
        if not is_foundation(target):
            return _("a card on a waste pile can only go to a foundation")
        needed = needed_rank(position, target)
        if needed is None:
            return _("that foundation is complete")
        return _("%(card)s does not fit: next on that foundation is %(rank)s", card=card, rank=rank_name(needed))

    def way_up(self, position: Position) -> list[Move] | None:
        """Here it matters which card goes where, so every order is tried."""
        tried = set[tuple[int, ...]]()

        def way_from(reached: Position) -> list[Move] | None:
            if (heights := tuple(map(len, reached.piles.values()))) in tried:
                return None
            tried.add(heights)
            for move in filter(is_move_up, self.legal_moves(reached)):
                if (rest := way_from(reached.moved(*piles_of(move)))) is not None:
                    return [move, *rest]
            return [] if reached.won else None

        return None if position.stock else way_from(position)

    def pile_sizes(self, pile: str) -> range:
        if is_foundation(pile):
            return range(1, KING + 1)
        return range(2) if pile == HAND else super().pile_sizes(pile)

    def open_reveal(self, position: Position) -> Move | None:
        return TURN if position.stock and not position.piles[HAND] else None

    def why_no_reveal(self, position: Position, move: Move) -> Message:
        if move != TURN:
            return super().why_no_reveal(position, move)
        if card := position.top(HAND):
            return _("place %(card)s before you turn the next card", card=card)
        return _("the stock is empty")

    def revealed(self, position: Position, deal: Deal) -> Position:
        return Position(self.slug, {**position.piles, HAND: (deal.stock[-position.stock],)}, position.stock - 1)


def _starters(deal: Deal) -> Pile:
    """The cards that the stock leaves out, lowest first."""
    return tuple(sorted(set(PACK) - set(deal.stock), key=lambda card: (card.rank, card.suit)))


VARIANTS = (Calculation(),)
