"""A position's right moves, and the explanation of an answer."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module

from games.engine.cards import Pile
from games.engine.catalog import GAMES
from games.engine.messages import Message, _, ngettext
from games.engine.moves import Move, is_move_up, piles_of
from games.engine.position import Position, is_foundation
from games.engine.sight import Sight
from games.solvers.catalog import solver_for
from learning.judging.base import Judge, Line

# Where cards are hidden, every right move's chance is this far above every wrong move's, and this near the best.
MARGIN, AS_GOOD = 0.3, 0.05

Choice = tuple[Move, ...]  # moves that differ only in which empty pile they take


@dataclass(frozen=True, slots=True)
class Explanation:
    reason: Message
    line: Line
    outcome: Message  # where the line ends
    buried: Pile  # the cards that the foundations need there


def judge_for(game: str) -> Judge:
    """Imported when it is asked for, as the solvers are."""
    judge: Judge = import_module(f"learning.judging.{GAMES[game].family}").JUDGE
    return judge


def choices_in(position: Position) -> list[Choice]:
    alike: dict[object, list[Move]] = {}
    for move in GAMES[position.game].legal_moves(position):
        source, target = piles_of(move)
        alike.setdefault((source, target if is_move_up(move) else position.piles.get(target)), []).append(move)
    return [tuple(moves) for moves in alike.values()]


def right_moves(position: Position) -> tuple[Move, ...] | None:
    """None unless some moves are right and the rest are clearly wrong."""
    judge, chances = judge_for(position.game), {}
    for choice in choices_in(position):
        if (chance := judge.chance(position, choice[0])) is None:
            return None
        chances[choice] = chance
    best = max(chances.values(), default=0)
    right = [choice for choice, chance in chances.items() if chance >= best - AS_GOOD]
    wrong = [chance for choice, chance in chances.items() if choice not in right]
    if not wrong or min(map(chances.__getitem__, right)) - max(wrong) < MARGIN:
        return None
    return tuple(move for choice in right for move in choice)


def explain(position: Position, move: Move, right: Sequence[Move]) -> Explanation:
    judge, is_right = judge_for(position.game), move in right
    reason = _merit(position, move) if is_right else judge.harm(position, move)
    if position.stock or position.redeals:
        reason = _with_chances(reason, position, move, right)
    line = judge.line(position, move, is_right=is_right)
    end = line.end(position)
    return Explanation(reason, line, _outcome(position, end), () if end.redeals else _needed_next(end))


def _merit(position: Position, move: Move) -> Message:
    tip = solver_for(position.game).tip(Sight(position))
    if any(move in choice and tip.move in choice for choice in choices_in(position)):
        return tip.reason
    return _("no move is better") if position.stock or position.redeals else _("the game can still be won")


def _with_chances(reason: Message, position: Position, move: Move, right: Sequence[Move]) -> Message:
    def percent(of: Move) -> int:
        return round(100 * (judge_for(position.game).chance(position, of) or 0))

    if move in right:
        other = max(percent(choice[0]) for choice in choices_in(position) if choice[0] not in right)
        values = {"reason": reason, "chance": percent(move), "other": other}
        return _("%(reason)s. Your chance is about %(chance)d%%, against %(other)d%% at best otherwise", **values)
    values = {"reason": reason, "chance": percent(move), "best": percent(right[0])}
    return _("%(reason)s. Your chance is about %(chance)d%%, and could be %(best)d%%", **values)


def _outcome(start: Position, end: Position) -> Message:
    count = end.cards_up
    if end.won:
        return _("with the stock in this order, the game is solved") if start.stock else _("the game is solved")
    if end.redeals:
        return ngettext("%(count)d card is up at the redeal", "%(count)d cards are up at the redeal", count)
    if start.stock:
        return ngettext(
            "with the stock in this order, you are stuck with %(count)d card up",
            "with the stock in this order, you are stuck with %(count)d cards up",
            count,
        )
    return ngettext("the game is stuck with %(count)d card up", "the game is stuck with %(count)d cards up", count)


def _needed_next(position: Position) -> Pile:
    rules, foundations = GAMES[position.game], list(filter(is_foundation, position.piles))
    down = [card for name, cards in position.piles.items() if not is_foundation(name) for card in cards]
    return tuple(card for card in down if any(rules.accepts(position, name, card) for name in foundations))
