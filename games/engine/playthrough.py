"""A deal with a log played on it. Live play, verification and the solvers' answers all go through here."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.engine.catalog import GAMES
from games.engine.deal import Deal
from games.engine.messages import InputError, Message, _
from games.engine.moves import RESIGN, REVEALS, TURN, UNDO, Move, piles_of, read_entry, read_log, write_log
from games.engine.position import Position
from games.engine.rules.base import Rules
from games.engine.score import Score
from games.engine.sight import Sight


class IllegalEntryError(InputError):
    """Says which entry was refused, and how far the game had come by then."""

    def __init__(self, message: Message, index: int, reached: Playthrough) -> None:
        super().__init__(message)
        self.index, self.reached = index, reached


@dataclass(frozen=True, slots=True)
class Playthrough:
    deal: Deal
    position: Position
    standing: tuple[Move, ...] = ()  # the moves that no undo has taken back
    reveals_undone: int = 0
    resigned: bool = False

    @classmethod
    def start(cls, deal: Deal) -> Playthrough:
        return cls(deal, GAMES[deal.game].opening(deal))

    @property
    def rules(self) -> Rules:
        return GAMES[self.deal.game]

    @property
    def won(self) -> bool:
        return self.position.won

    @property
    def over(self) -> bool:
        return self.resigned or self.won

    def legal_moves(self) -> list[Move]:
        return [] if self.over else self.rules.legal_moves(self.position)

    def score(self, tips: int = 0) -> Score:
        reveals = sum(map(self.standing.count, REVEALS))
        return Score(self.position.cards_up, tips + self.reveals_undone, len(self.standing) - reveals)

    def sight(self) -> Sight:
        return Sight(self.position, self.standing, self.deal.stock[: self.standing.count(TURN)])

    def steps(self, entries: Iterable[object]) -> Iterator[Playthrough]:
        """The game after each entry. Raises `IllegalEntryError` at the first that is unreadable or illegal."""
        game = self
        before_reveals: list[Position] = []
        for index, text in enumerate(entries):
            try:
                game = game._after(read_entry(text), before_reveals)
            except InputError as error:
                raise IllegalEntryError(error.message, index, game) from None
            yield game

    def extended(self, entries: Iterable[object]) -> Playthrough:
        last = deque(self.steps(entries), maxlen=1)
        return last[0] if last else self

    def _after(self, entry: Move, before_reveals: list[Position]) -> Playthrough:
        if self.over:
            raise InputError(_("the game is over"))
        if entry == RESIGN:
            return Playthrough(self.deal, self.position, self.standing, self.reveals_undone, resigned=True)
        if entry == UNDO:
            return self._undone(before_reveals)
        position = self.rules.play(self.position, entry, self.deal)
        if entry in REVEALS:
            before_reveals.append(self.position)
        return Playthrough(self.deal, position, (*self.standing, entry), self.reveals_undone)

    def _undone(self, before_reveals: list[Position]) -> Playthrough:
        if not self.standing:
            raise InputError(_("there is no move to undo"))
        earlier, last = self.standing[:-1], self.standing[-1]
        if last not in REVEALS:
            source, target = piles_of(last)
            return Playthrough(self.deal, self.position.moved(target, source), earlier, self.reveals_undone)
        # The table does not tell what a reveal swept away. One made before this call is found by replaying.
        position = before_reveals.pop() if before_reveals else replay(self.deal, earlier).position
        return Playthrough(self.deal, position, earlier, self.reveals_undone + 1)

    def to_checkpoint(self) -> dict[str, Any]:
        """Enough to go on from here without replaying the log."""
        return {
            "position": self.position.to_json(),
            "standing": write_log(self.standing),
            "reveals_undone": self.reveals_undone,
            "resigned": self.resigned,
        }

    @classmethod
    def from_checkpoint(cls, deal: Deal, data: Mapping[str, Any]) -> Playthrough:
        stored = Position.from_json(data["position"])
        # A database may hand back the keys of a JSON object in any order.
        piles = {name: stored.piles[name] for name in GAMES[deal.game].piles}
        position = Position(deal.game, piles, stored.stock, stored.redeals)
        return cls(deal, position, tuple(read_log(data["standing"])), data["reveals_undone"], data["resigned"])


def replay(deal: Deal, log: Iterable[object]) -> Playthrough:
    return Playthrough.start(deal).extended(log)


def legal_part(deal: Deal, log: Sequence[Move]) -> tuple[list[Move], Playthrough]:
    """The entries before the first illegal one, if there is any, and the game after them."""
    try:
        return list(log), replay(deal, log)
    except IllegalEntryError as error:
        return list(log[: error.index]), error.reached


def positions_of(deal: Deal, log: Iterable[object]) -> list[Position]:
    """The table at the start and after each entry."""
    game = Playthrough.start(deal)
    return [game.position, *(step.position for step in game.steps(log))]


def depths_of(deal: Deal, log: Iterable[object]) -> list[int]:
    """How many moves stand after each entry."""
    return [len(step.standing) for step in Playthrough.start(deal).steps(log)]


def standing_indexes(deal: Deal, log: Sequence[Move]) -> list[int]:
    """Where in the log the moves are that no undo has taken back: the last that was made at each depth."""
    depths = depths_of(deal, log)
    last_made = {depth: index for index, depth in enumerate(depths) if log[index] not in (UNDO, RESIGN)}
    return [last_made[depth + 1] for depth in range(depths[-1] if depths else 0)]
