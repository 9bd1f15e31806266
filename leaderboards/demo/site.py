"""Filling a site with generated players, and days of their play."""

from collections.abc import Iterator
from dataclasses import asdict
from datetime import date, timedelta
from random import Random

from django.contrib.auth.hashers import make_password
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.models import Attempt, Daily
from games.services.calendar import day_in_play
from games.services.closing import close_days
from games.services.dailies import offered_games, stored_fields, todays_dailies
from games.solvers.vouching import Vouched, find_deal
from kabale.days import times_of
from leaderboards.demo.games import Game, games_on
from leaderboards.services import awarding, results, tallies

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
            past[turn] = past.get(turn) or find_deal(game, None, random.randbytes(32))
            daily = Daily.objects.create(game=game, day=day, **stored_fields(past[turn]), **asdict(times_of(day)))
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
