"""Sixty days of three hundred players, across a change of the rules, against a plain recomputation."""

from collections import defaultdict
from datetime import UTC, date, datetime, time, timedelta
from random import Random
from zoneinfo import ZoneInfo

from django.utils import timezone

from accounts.models import Player
from accounts.services.personal_data import erase
from games.engine.playthrough import replay
from games.models import Attempt
from leaderboards.demo import games_on
from leaderboards.models import Result
from leaderboards.services import moderation, results, tallies
from leaderboards.services.boards import Leaderboard
from leaderboards.services.days import streak_of
from leaderboards.services.rebuilding import rebuild
from leaderboards.services.seasons import begun_season
from tests.support.boards import close, visitor_as
from tests.support.playing import make_daily
from tests.support.recomputing import ranks_of, seasons_of, streaks_of

DAYS = [date(2026, 9, 20) + timedelta(days=passed) for passed in range(60)]
CLOCKS_GO_BACK, VOIDED, DELETED_ON, HIDDEN_ON = date(2026, 10, 25), DAYS[20], DAYS[30], DAYS[45]
UPGRADED_ON = DAYS[31]  # a Wednesday, so that a week and a month hold days of both kinds
AS_RELEASED = {"edition": 1, "featured": False, "house": None}
GAMES = ["fan", "trefoil"]


def score_of(game):
    return game.end.position.cards_up, game.tips, sum("-" in entry for entry in game.log)


def house_scores(daily):
    logs = [game["log"].split() for game in daily.house.values()]
    return [(replay(daily.deal, log).position.cards_up, 0, sum("-" in entry for entry in log)) for log in logs]


def test_ranks_points_and_streaks_equal_a_plain_recomputation(db, clock, staff, settings):
    settings.KABALE_GAMES, random = GAMES, Random(5)
    players = Player.objects.bulk_create(Player(username=f"Generated {number}") for number in range(300))
    keenness = {player: random.choice([0.05, 0.1, 0.2, 0.85]) for player in players}
    leaver = next(player for player in players if keenness[player] == 0.85)
    rules = {day: AS_RELEASED if day < UPGRADED_ON else {"with_house": True} for day in DAYS}
    dailies = {(game, day): make_daily(game, day, **rules[day]) for day in DAYS for game in GAMES}
    houses = {key: house_scores(daily) for key, daily in dailies.items() if daily.day >= UPGRADED_ON}
    featured = {key for key, daily in dailies.items() if daily.featured}
    games = {game: games_on(dailies[game, DAYS[0]], 25, random) for game in GAMES}
    boards, days_won, set_aside = defaultdict(dict), defaultdict(set), {}

    def note(player, daily, game):
        boards[daily.game, daily.day][player.pk] = score_of(game)
        if game.end.won:
            days_won[player.pk].add(daily.day)

    def play_across_midnight(player, day):
        """Through the API, by the clock on the wall in Copenhagen: begun at 23:58 and won at 00:05."""
        clock.move_to(datetime.combine(day, time(23, 58), ZoneInfo("Europe/Copenhagen")).astimezone(UTC))
        visitor, game = visitor_as(player), games["fan"][0]
        attempt = visitor.start("fan")
        clock.shift(timedelta(minutes=7))
        assert visitor.play(attempt, *game.log)["status"] == "won"
        note(player, dailies["fan", day], game)

    for day in DAYS:
        clock.move_to(datetime.combine(day, time(12), UTC))
        night_owl = players.pop() if abs(day - CLOCKS_GO_BACK).days <= 1 else None
        attempts = []
        for player in (player for player in players if random.random() < keenness[player]):
            for slug in random.choice([GAMES[:1], GAMES[:1], GAMES[1:], GAMES]):
                game, is_script = random.choice(games[slug]), player != leaver and random.random() < 0.03
                pace = 20 if is_script else random.randint(900, 999)
                attempts.append(game.as_attempt(player, dailies[slug, day], timezone.now(), pace))
                note(player, dailies[slug, day], game)
                if is_script and game.end.won and day >= UPGRADED_ON:
                    set_aside[slug, day, player.pk] = boards[slug, day].pop(player.pk)
        Attempt.objects.bulk_create(attempts)
        results.refresh(Attempt.objects.filter(daily__day=day))
        if day == DELETED_ON:
            erase(leaver)
            players.remove(leaver)
            days_won[leaver.pk].discard(day)
            for slug in GAMES:
                boards[slug, day].pop(leaver.pk, None)
        if day == VOIDED + timedelta(days=3):
            for slug in GAMES:
                moderation.void(dailies[slug, VOIDED], staff)
        if day == HIDDEN_ON:
            winner = Result.objects.filter(daily=dailies["fan", DAYS[10]]).earliest("key")
            moderation.hide(winner, staff)
            del boards["fan", DAYS[10]][winner.player_id]
        if day == DAYS[-2]:
            slug, then, pardoned = next(iter(set_aside))
            moderation.accept(Result.objects.get(daily=dailies[slug, then], player=pardoned), staff)
            boards[slug, then][pardoned] = set_aside[slug, then, pardoned]
        if night_owl:
            play_across_midnight(night_owl, day)
            players.insert(0, night_owl)
        if day.day % 2:
            tallies.fold()
        close(clock, dailies["fan", day])

    for (slug, day), scores in boards.items():
        assert {row.player_id: rank for rank, row in Leaderboard(dailies[slug, day]).page(0, 300)} == ranks_of(scores)
    counted = {(slug, day): scores for (slug, day), scores in boards.items() if day != VOIDED}
    seasons = seasons_of(counted, houses, featured)
    for (slug, period), wanted in seasons.items():
        season = begun_season(slug, period)
        assert {line.player_id: (line.rank, line.points) for line in season.page(0, 300)} == wanted
        assert season.total == len(wanted)
    after = DAYS[-1] + timedelta(days=1)
    streaks = {player: streaks_of(days_won[player.pk], {VOIDED}, DAYS[0], after) for player in players}
    assert {player: (found.current, found.best) for player in players if (found := streak_of(player))} == streaks

    assert list(rebuild(mend=False)) == []

    # It was a test of what it claims to be.
    assert len(seasons) == 3 * (10 + 3 + 1) + (5 + 2 + 1)
    assert len(set_aside) > 10
    assert all(len(set(ranks_of(scores).values())) < len(scores) for scores in boards.values())
    assert any(streaks_of(days_won[player.pk], set(), DAYS[0], after) != streaks[player] for player in players)
    assert any(not game.end.over for slug in GAMES for game in games[slug])
    assert leaver.pk in seasons["all", "all"]
    assert dailies["fan", CLOCKS_GO_BACK].ends_at - dailies["fan", CLOCKS_GO_BACK].opens_at == timedelta(hours=25)
