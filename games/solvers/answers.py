"""What the solvers answer, whatever the game."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from games.engine.cards import Card
from games.engine.messages import Message, _
from games.engine.moves import REDEAL, TURN, Move, piles_of
from games.engine.position import Position

EASY_FROM = 0.7
MEDIUM_FROM = 0.2


class Level(StrEnum):
    EASY = "easy"
    MEDIUM = "medium"
    HARD = "hard"


@dataclass(frozen=True, slots=True)
class Tip:
    move: Move | None  # None only if no move is legal or, where moves can be reversed, none leads anywhere
    reason: Message
    lost: bool = False  # it is certain that the game can no longer be won
    undo: int | None = None  # if lost: the undos back to the last point where it could, by what the player knew
    plan: Mapping[Card, str] = field(default_factory=dict)  # in Calculation: the foundation for each waiting card
    foundations: tuple[str, ...] = ()  # those that the reason names


@dataclass(frozen=True, slots=True)
class Solvability:
    winnable: bool | None  # None is "out of time", never a guess
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True, slots=True)
class Proof:
    """A win that needs no second sight. Its card moves are the deal's par."""

    moves: tuple[Move, ...]
    fewest: bool  # no shorter win exists; otherwise these are the moves that Tip plays


@dataclass(frozen=True, slots=True)
class Remark:
    at: int  # an index into the log
    kind: str  # "lost", "mistake", "bad_luck" or "needless"
    text: Message
    better: tuple[Move, ...] = ()  # better moves from the position before that entry
    cost: int = 0  # of a needless move: the moves that `better` saves
    foundations: tuple[str, ...] = ()  # those that the text names


@dataclass(frozen=True, slots=True)
class Review:
    """Worked out from the cards that the player saw, and no others."""

    lost_at: int | None  # the index in the log of the move to blame for a lost game; None if it was lost by luck
    better: Move | None
    remarks: tuple[Remark, ...] = ()
    chances: tuple[float, ...] = ()  # with hidden cards: the chance to win at the start and after each entry
    lead: int | None = None  # the index of the remark that has most to teach
    spare_moves: int = 0  # how many moves a win could have saved
    choices: tuple[int, ...] = ()  # the lengths of the log at which it is worth trying again
    plans: tuple[
        Mapping[Card, str], ...
    ] = ()  # in Calculation: Tip's plan before each entry that stands, and at the end


def only_move(position: Position, move: Move) -> Tip:
    """It says no more than the player can see, not even that the game is lost."""
    if move == TURN:
        return Tip(move, _("all you can do is turn a card"))
    if move == REDEAL:
        return Tip(move, _("all you can do is redeal"))
    return Tip(move, _("%(card)s is the only card that can move", card=position.top(piles_of(move)[0])))


def with_fall(cause: Message, before: int, after: int) -> Message:
    """The chances are in percent."""
    return _("%(cause)s. Your chance fell from %(before)d%% to %(after)d%%", cause=cause, before=before, after=after)
