"""Legal games of every quality, made by spoiling a deal's solution."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from random import Random

from accounts.models import Player
from games.engine.deal import Deal
from games.engine.moves import RESIGN, Move, card_move, is_card_move, piles_of, read_log, write_log
from games.engine.playthrough import Playthrough, replay
from games.models import Attempt, Daily, Mode, Status

WIN_SHARE = 0.6
HELPS = (0,) * 14 + (1, 1, 2, 5)


@dataclass(frozen=True, slots=True)
class Game:
    log: list[Move]
    end: Playthrough
    tips: int = 0

    def as_attempt(self, player: Player, daily: Daily, started_at: datetime, ms_a_move: int) -> Attempt:
        """As the site would have stored it, had each entry come in a request of its own."""
        score, time_ms = self.end.score(self.tips), len(self.log) * ms_a_move
        return Attempt(
            player=player,
            game=daily.game,
            mode=Mode.DAILY,
            ranked=True,
            daily=daily,
            started_at=started_at,
            closes_at=daily.closes_at,
            ended_at=started_at + timedelta(milliseconds=time_ms) if self.end.over else None,
            log=write_log(self.log),
            arrivals=" ".join(f"{(index + 1) * ms_a_move}:1" for index in range(len(self.log))),
            tips=[[index, index * ms_a_move] for index in range(self.tips)],
            checkpoint=self.end.to_checkpoint(),
            status=Status.WON if self.end.won else Status.ENDED if self.end.over else Status.PLAYING,
            cards_up=score.cards_up,
            helps=score.helps,
            moves=score.moves,
            time_ms=time_ms,
        )


def games_on(daily: Daily, count: int, random: Random) -> list[Game]:
    """The best first. Some are won, some resigned, and a few left unfinished."""
    ways = list(_ways(daily.deal, read_log(daily.solution)))
    games = []
    for _game in range(count):
        carelessness = random.betavariate(2, 3)
        log = [move for direct, detour in ways for move in (detour if random.random() < carelessness else direct)]
        if random.random() > WIN_SHARE:
            log = log[: random.randrange(max(HELPS), len(log))] + ([RESIGN] if random.random() < 0.8 else [])
        games.append(Game(log, replay(daily.deal, log), random.choice(HELPS)))
    return sorted(games, key=lambda game: (-game.end.score(game.tips).net, game.end.score().moves))


def _ways(deal: Deal, solution: list[Move]) -> Iterator[tuple[list[Move], list[Move]]]:
    """For each move: itself, and two moves with the same effect if there are any."""
    game = Playthrough.start(deal)
    for move in solution:
        after = game.extended([move])
        yield [move], next(_detours(game, move, after), [move])
        game = after


def _detours(game: Playthrough, move: Move, after: Playthrough) -> Iterator[list[Move]]:
    if not is_card_move(move):
        return
    source, target = piles_of(move)
    for first in filter(is_card_move, game.legal_moves()):
        start, stop = piles_of(first)
        if start == source and stop != target:
            halfway, second = game.extended([first]), card_move(stop, target)
            if second in halfway.legal_moves() and halfway.extended([second]).position == after.position:
                yield [first, second]
