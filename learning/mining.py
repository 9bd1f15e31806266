"""Finding puzzles: in seeded deals, and where a player's own game went wrong. It uses no Django."""

import json
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path
from random import Random
from typing import Any, Self

from games.engine.cards import KING, PACK
from games.engine.catalog import GAMES
from games.engine.deal import Deal, Shuffler
from games.engine.moves import REDEAL, TURN, Move, is_card_move, is_move_up, piles_of
from games.engine.playthrough import Playthrough, positions_of
from games.engine.position import HAND, Position
from games.engine.sight import Sight
from games.solvers.calculation.simple_player import simple_move
from games.solvers.calculation.table import RankTable
from games.solvers.catalog import solver_for
from learning.judging.base import Line
from learning.judging.verdicts import Shares, choices_in, confirmed, judge_for, right_moves

STARTERS = Path(__file__).with_name("starters")
FEW_CARDS = 30  # with no more left, a choice between two moves is a puzzle too
STROLLS, LONGEST_STROLL = 4, 16  # from each deal's win, and in moves
LAST_CHANCES = 2  # how many positions before a stroll's losing move are tried
MISTAKES_TRIED = 2
MOST_IN_STOCK = 24  # a longer stock is too much to weigh, and to watch being played out


@dataclass(frozen=True, slots=True)
class Find:
    position: Position
    right: tuple[Move, ...]
    shares: Shares = field(default_factory=dict)

    def to_json(self) -> dict[str, Any]:
        return {"position": self.position.to_json(), "right": list(self.right), "shares": self.shares}

    @classmethod
    def from_json(cls, data: Mapping[str, Any]) -> Self:
        stored = Position.from_json(data["position"])
        # A database may hand back the keys of a JSON object in any order.
        piles = {name: stored.piles[name] for name in GAMES[stored.game].piles}
        return cls(replace(stored, piles=piles), tuple(data["right"]), data["shares"])


def starters(game: str) -> list[Find]:
    """What a new site begins with. `scripts/mine_starters.py` writes them."""
    return [Find.from_json(json.loads(line)) for line in (STARTERS / f"{game}.jsonl").read_text().splitlines()]


def mine(game: str, secret: bytes, wanted: int, deals: int | None = None) -> list[Find]:
    """At most one from each deal. No daily or race is shuffled with such a key."""
    finds: list[Find] = []
    for number in range(deals or judge_for(game).deals_at_a_time):
        key = f"{game}/puzzle/{secret.hex()}/{number}"
        deal, chance = GAMES[game].shuffle(Shuffler(key)), Random(sha256(key.encode()).digest())
        passed = _placings(deal, chance) if deal.stock else _tight_spots(deal, chance)
        if find := next(filter(None, map(_as_puzzle, passed)), None):
            finds.append(find)
        if len(finds) == wanted:
            break
    return finds


def losing_moves(deal: Deal, log: Sequence[Move]) -> list[Find]:
    """The first mistake in a game's review that makes a puzzle, if any does."""
    review, positions = solver_for(deal.game).review(deal, log), positions_of(deal, log)
    mistakes = [remark.at for remark in review.remarks if remark.kind in ("lost", "mistake") and remark.better]
    fair = [at for at in mistakes if is_card_move(log[at]) and _is_fair_to_ask(positions[at])]
    for at in sorted(fair, key=lambda at: at != review.lost_at)[:MISTAKES_TRIED]:
        position = judge_for(deal.game).settled(replace(positions[at], redeals=0))
        right = right_moves(position)
        if right and log[at] not in right and (find := _confirmed(position, right)):
            return [find]
    return []


def _is_fair_to_ask(position: Position) -> bool:
    return not position.stock or (position.stock <= MOST_IN_STOCK and bool(position.piles[HAND]))


def _as_puzzle(position: Position) -> Find | None:
    choices = choices_in(position)
    if len(choices) < (2 if len(PACK) - position.cards_up <= FEW_CARDS else 3):
        return None
    right = right_moves(position) or ()
    most = len(choices) // 2 if judge_for(position.game).has_idle_moves else 1
    if not 0 < sum(choice[0] in right for choice in choices) <= most:
        return None
    ups = {choice[0] for choice in choices if is_move_up(choice[0])}
    return None if ups and ups.issubset(right) else _confirmed(position, right)  # anybody would play a card up


def _confirmed(position: Position, right: tuple[Move, ...]) -> Find | None:
    shares = confirmed(position, right)
    return None if shares is None else Find(position, right, shares)


def _tight_spots(deal: Deal, chance: Random) -> Iterator[Position]:
    """Leaves a win somewhere along it, plays at random, and yields the last positions that could still be won."""
    judge, start = judge_for(deal.game), _last_layout(deal)
    first = next((choice[0] for choice in choices_in(start) if judge.chance(start, choice[0]) != 0), None)
    if first is None or not judge.chance(start, first):
        return
    win = judge.line(start, first, is_right=True).moves
    for _stroll in range(STROLLS):
        steps = list(_at_random(Line(win[: chance.randrange(len(win))]).end(start), chance))
        if steps and judge.chance(*steps[-1]) == 0:
            lost_at = bisect_left(steps, True, key=lambda step: not judge.chance(*step))
            yield from (position for position, _move in steps[: lost_at + 1][: -LAST_CHANCES - 1 : -1])


def _at_random(position: Position, chance: Random) -> Iterator[tuple[Position, Move]]:
    for _move in range(LONGEST_STROLL):
        position = judge_for(position.game).settled(position)
        if not (moves := [choice[0] for choice in choices_in(position)]):
            return
        yield position, (move := chance.choice(moves))
        position = position.moved(*piles_of(move))


def _last_layout(deal: Deal) -> Position:
    """With no redeal left, nothing is hidden and the answer can be proved."""
    game = Playthrough.start(deal)
    if deal.redeals and (moves := solver_for(deal.game).solve(deal).moves) and REDEAL in moves:
        game = game.extended(moves[: len(moves) - moves[::-1].index(REDEAL)])
    return replace(game.position, redeals=0)


def _placings(deal: Deal, chance: Random) -> Iterator[Position]:
    """Late in the steady player's game, the positions in which there is nothing to do but place the turned card."""
    solver, game = solver_for(deal.game), Playthrough.start(deal)
    while game.position.stock:
        position, legal = game.position, game.legal_moves()
        if position.stock <= MOST_IN_STOCK and all(piles_of(move)[0] == HAND for move in legal):
            if (tip := solver.tip(Sight(position))).lost:
                return
            if position.piles[HAND][-1].rank != KING:  # a lesson has said all about those
                yield position
            game = game.extended([tip.move or legal[0]])
        else:
            game = game.extended([simple_move(RankTable.of(position), chance.random) or TURN])
