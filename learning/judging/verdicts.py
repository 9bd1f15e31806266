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

AS_GOOD, LEAST_GAP = 0.05, 0.3  # a right move's chance is this near the best, and this far above any wrong move's
MARGIN = 0.4  # in the share of games won, where moves are played out

Shares = dict[Move, float]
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
    """By the judge's chances. None unless some moves are right and the rest are clearly wrong."""
    judge, chances = judge_for(position.game), Shares()
    for choice in choices_in(position):
        if (chance := judge.chance(position, choice[0])) is None:
            return None
        chances |= dict.fromkeys(choice, chance)
    best = max(chances.values(), default=0)
    right = tuple(move for move, chance in chances.items() if chance >= best - AS_GOOD)
    return right if len(right) < len(chances) and margin_of(chances, right) >= LEAST_GAP else None


def confirmed(position: Position, right: Sequence[Move]) -> Shares | None:
    """How each move fared when it was played out, unless that leaves the answer in doubt. A proof needs no shares."""
    judge, shares = judge_for(position.game), Shares()
    for choice in sorted(choices_in(position), key=lambda choice: choice[0] not in right):
        if (share := judge.share_won(position, choice[0])) is not None:
            shares |= dict.fromkeys(choice, share)
            if margin_of(shares, right) < MARGIN:
                return None
    return shares


def margin_of(chances: Shares, right: Sequence[Move]) -> float:
    """Between the worst right move and the best wrong one."""
    wrong = max((chance for move, chance in chances.items() if move not in right), default=0)
    return round(min(chance for move, chance in chances.items() if move in right) - wrong, 3)


def explain(position: Position, move: Move, right: Sequence[Move], shares: Shares) -> Explanation:
    judge, is_right = judge_for(position.game), move in right
    line = judge.line(position, move, is_right=is_right)
    reason = _merit(position, move, line) if is_right else judge.harm(position, move)
    if shares:
        reason = _with_chances(reason, move, right, shares)
    end = line.end(position)
    return Explanation(reason, line, _outcome(position, end), () if end.redeals else _needed_next(end))


def _merit(position: Position, move: Move, line: Line) -> Message:
    tip = solver_for(position.game).tip(Sight(position))
    if any(move in choice and tip.move in choice for choice in choices_in(position)):
        return tip.reason
    if merit := judge_for(position.game).merit(position, line):
        return merit
    return _("no move is better") if position.stock or position.redeals else _("the game can still be won")


def _with_chances(reason: Message, move: Move, right: Sequence[Move], shares: Shares) -> Message:
    percent = {each: 5 * round(20 * share) for each, share in shares.items()}
    values = {"reason": reason, "chance": percent[move]}
    if move in right:
        other = max(chance for each, chance in percent.items() if each not in right)
        return _(
            "%(reason)s. Your chance is about %(chance)d%%, against %(other)d%% at best otherwise",
            **values,
            other=other,
        )
    return _("%(reason)s. Your chance is about %(chance)d%%, and could be %(best)d%%", **values, best=percent[right[0]])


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
