"""Made-up players and their games, for a development site and the tests."""

from collections.abc import Iterator
from dataclasses import asdict, dataclass
from datetime import date, datetime, timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.engine.moves import RESIGN, Move, read_log, write_log
from games.engine.playthrough import Playthrough, replay
from games.models import Attempt, Daily, Mode, Status
from games.services.closing import close_days
from games.services.dailies import day_in_play, offered_games, stored_fields, todays_dailies
from games.solvers.detours import ways_of
from games.solvers.vouching import Vouched, find_daily
from games.solvers.week import featured_game
from kabale.days import times_of
from leaderboards.services import awarding, results, tallies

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
    ways = list(ways_of(daily.deal, read_log(daily.solution)))
    games = []
    for _game in range(count):
        carelessness = random.betavariate(2, 3)
        log = [move for direct, detour in ways for move in (detour if random.random() < carelessness else direct)]
        if random.random() > WIN_SHARE:
            log = log[: random.randrange(max(HELPS), len(log))] + ([RESIGN] if random.random() < 0.8 else [])
        games.append(Game(log, replay(daily.deal, log), random.choice(HELPS)))
    return sorted(games, key=lambda game: (-game.end.score(game.tips).net, game.end.score().moves))


GAMES_ON_A_DEAL = 80
PAST_DEALS = 3  # of each game. They take turns, since finding one can take seconds.
ONE_BOT_IN, ONE_PRIVATE_IN = 40, 25
TOO_FAST_SHARE = 0.002


def fill(count: int, days: int, password: str | None, seed: int) -> Iterator[date]:
    """Yields each day when it is filled, today last. What is there already stays."""
    random, players = Random(seed), _players(count, password)
    habits = {player: (random.random(), random.uniform(0.3, 1)) for player in players}
    past: dict[tuple[str, int], Vouched] = {}
    games: dict[str, list[Game]] = {}
    for day in (day_in_play() - timedelta(days=back) for back in range(days, -1, -1)):
        present = [player for player in players if random.random() < habits[player][1]]
        for daily in todays_dailies() if day == day_in_play() else _past_dailies(day, past, random):
            if daily.seed not in games:
                games[daily.seed] = games_on(daily, GAMES_ON_A_DEAL, random)
            played = set(daily.attempts.filter(ranked=True).values_list("player", flat=True))
            comers = [player for player in present if random.random() < 0.45 and player.pk not in played]
            _store([_attempt(player, habits[player][0], daily, games[daily.seed], random) for player in comers])
        yield day
    close_days()
    awarding.catch_up()
    tallies.fold()


def _players(count: int, password: str | None) -> list[Player]:
    hashed = make_password(password)
    players = [
        Player(
            username=f"Generated {'bot ' if number % ONE_BOT_IN == 0 else ''}{number:03}",
            password=hashed,
            is_bot=number % ONE_BOT_IN == 0,
            profile_is_public=number % ONE_PRIVATE_IN != 0,
        )
        for number in range(1, count + 1)
    ]
    Player.objects.bulk_create(players, results.BATCH, ignore_conflicts=True)
    names = {player.username for player in players}
    stored = Player.objects.filter(username__startswith="Generated ").order_by("pk")
    return [player for player in stored if player.username in names]


def _past_dailies(day: date, past: dict[tuple[str, int], Vouched], random: Random) -> Iterator[Daily]:
    for game in offered_games():
        daily = Daily.objects.filter(game=game, day=day).first()
        if daily is None:
            turn = (game, day.toordinal() % PAST_DEALS)
            past[turn] = past.get(turn) or find_daily(game, None, random.randbytes(32))
            fields = stored_fields(past[turn]) | asdict(times_of(day))
            daily = Daily.objects.create(
                game=game, day=day, featured=game == featured_game(day, offered_games()), **fields
            )
        yield daily


def _attempt(player: Player, skill: float, daily: Daily, games: list[Game], random: Random) -> Attempt:
    game = games[min(len(games) - 1, int(random.triangular(0, len(games), (1 - skill) * len(games))))]
    ms_a_move = 20 if player.is_bot or random.random() < TOO_FAST_SHARE else random.randint(1_200, 6_000)
    latest = min(daily.ends_at, timezone.now()) - timedelta(milliseconds=len(game.log) * ms_a_move)
    started_at = daily.opens_at + max(timedelta(), latest - daily.opens_at) * random.random()
    return game.as_attempt(player, daily, started_at, ms_a_move)


@transaction.atomic
def _store(attempts: list[Attempt]) -> None:
    for start in range(0, len(attempts), results.BATCH):
        batch = Attempt.objects.bulk_create(attempts[start : start + results.BATCH])
        results.refresh(Attempt.objects.filter(pk__in=[attempt.pk for attempt in batch]))
