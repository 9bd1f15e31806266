"""What every game says about itself, and what follows from that."""

from abc import ABC, abstractmethod
from collections.abc import Iterator

from games.engine.cards import PACK, Card
from games.engine.deal import Deal, Shuffler
from games.engine.messages import InputError, Message, _
from games.engine.moves import TURN, Move, card_move, is_card_move, is_move_up, piles_of
from games.engine.position import Position, is_foundation


class Rules(ABC):
    slug: str
    name: Message
    family: str  # the name of its file here, and of its solver's package
    piles: tuple[str, ...]
    deal_parts: tuple[str, ...]  # the fields of a `Deal` that this game uses
    stock = 0
    redeals = 0
    suits_matter = True

    @abstractmethod
    def shuffle(self, shuffler: Shuffler) -> Deal: ...

    @abstractmethod
    def check(self, deal: Deal) -> None:
        """Raises `InputError` unless this game could be dealt so."""

    @abstractmethod
    def opening(self, deal: Deal) -> Position: ...

    @abstractmethod
    def accepts(self, position: Position, foundation: str, card: Card) -> bool:
        """Whether `card` is the next on `foundation`."""

    @abstractmethod
    def targets(self, position: Position, source: str, card: Card) -> Iterator[str]:
        """The piles to which `card`, on top of `source`, may go: foundations first. This defines what is legal."""

    @abstractmethod
    def why_not(self, position: Position, source: str, target: str, card: Card) -> Message:
        """Why `target` is not among the targets of `card`."""

    def pile_sizes(self, pile: str) -> range:
        """How many cards `pile` can hold."""
        return range(len(PACK) + 1)

    def open_reveal(self, position: Position) -> Move | None:
        """`turn` or `redeal`, where the player may do so now."""
        return None

    def why_no_reveal(self, position: Position, move: Move) -> Message:
        return _("this game has no stock to turn") if move == TURN else _("this game has no redeal")

    def revealed(self, position: Position, deal: Deal) -> Position:
        """The position after the move that `open_reveal` names."""
        raise NotImplementedError(f"{self.slug} has no hidden cards")

    @property
    def hides_cards(self) -> bool:
        return bool(self.stock or self.redeals)

    def legal_moves(self, position: Position) -> list[Move]:
        moves = [
            card_move(source, target)
            for source, cards in position.piles.items()
            if cards and not is_foundation(source)
            for target in self.targets(position, source, cards[-1])
        ]
        if reveal := self.open_reveal(position):
            moves.append(reveal)
        return moves

    def way_up(self, position: Position) -> list[Move] | None:
        """The moves that win, if there is nothing left to do but play cards up."""
        moves = []
        while move := next(filter(is_move_up, self.legal_moves(position)), None):
            moves.append(move)
            position = position.moved(*piles_of(move))
        return moves if position.won else None

    def play(self, position: Position, move: Move, deal: Deal) -> Position:
        """The position after a card move, `turn` or `redeal`. Raises `InputError` with the reason if it is illegal."""
        if is_card_move(move):
            return self.move_card(position, move)
        if move != self.open_reveal(position):
            raise InputError(self.why_no_reveal(position, move))
        return self.revealed(position, deal)

    def move_card(self, position: Position, move: Move) -> Position:
        """Like `play`, for those who may not see the deal."""
        source, target = piles_of(move)
        for pile in (source, target):
            if pile not in position.piles:
                raise InputError(_("this game has no pile %(pile)s", pile=pile))
        if is_foundation(source):
            raise InputError(_("no card leaves a foundation"))
        card = position.top(source)
        if card is None:
            raise InputError(_("there is no card there to move"))
        if source == target:
            raise InputError(_("%(card)s lies there already", card=card))
        if target not in self.targets(position, source, card):
            raise InputError(self.why_not(position, source, target, card))
        return position.moved(source, target)

    def before(self, position: Position, move: Move) -> Position | None:
        """The position from which the card move `move` led here, or None if it cannot have."""
        source, target = piles_of(move)
        if source == target or source not in position.piles or not position.piles.get(target) or is_foundation(source):
            return None
        earlier = position.moved(target, source)
        fits = all(len(earlier.piles[pile]) in self.pile_sizes(pile) for pile in (source, target))
        return earlier if fits and target in self.targets(earlier, source, earlier.piles[source][-1]) else None
