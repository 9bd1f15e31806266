"""The competition's SQL and its locks, on PostgreSQL."""

import json
from collections import defaultdict

import pytest

from tests.support.recomputing import ranks_of, seasons_of

ONE_GAME = {"KABALE_GAMES": "fan"}

READ_EVERYTHING = """
import json
from games.models import Daily
from leaderboards.models import SeasonTotal
from leaderboards.services.boards import Leaderboard
from leaderboards.services.seasons import begun_season

boards = {}
for daily in Daily.objects.filter(results__isnull=False).distinct():
    board = Leaderboard(daily)
    lines = [line for offset in range(0, 100, 7) for line in board.page(offset, 7)]
    own = {result.player_id: board.standing_of(result.player) for result in daily.results.all()}
    assert all(own[line.row.player_id].me == line for line in lines)
    boards[daily.pk] = [(line.row.player_id, line.rank) for line in lines]
seasons = [
    (game, period, [(line.player_id, line.rank, line.points) for line in begun_season(game, period).page(0, 200)])
    for game, period in SeasonTotal.objects.values_list("game", "period").distinct()
]
print(json.dumps([boards, seasons]))
"""

ALL_AT_ONCE = """
from accounts.models import Player
from accounts.services.preferences import set_visibility
from games.models import Daily
from games.services import playing, starting
from datetime import timedelta
from kabale.days import today
from leaderboards.models import Result
from leaderboards.services import awarding, moderation, rebuilding, tallies
from tests.support.threads import at_once

daily, staff = Daily.objects.get(game="fan", day=today()), Player.objects.create_user("Olga", is_staff=True)
players = Player.objects.bulk_create(Player(username=f"Rusher {number}") for number in range(24))
attempts = [starting.start_daily(player, "fan")[0] for player in players]
for attempt in attempts[::2]:  # the others win too fast, and are set aside
    attempt.started_at -= timedelta(minutes=2)
    attempt.save()
closed = list(Result.objects.filter(day__lt=today()).order_by("day", "key")[:6])

def win(some):
    return lambda: [playing.append(attempt, 0, daily.solution.split()) for attempt in some] and None

def decide():
    for number, player in enumerate(players[:12]):
        decision = moderation.bar(player, staff)
        if number % 2:
            moderation.undo(decision, staff)

def withdraw():
    for player in players[8:16]:
        set_visibility(player, on_public_boards=False, profile_is_public=True)

def rerank():
    for result in closed:
        moderation.hide(result, staff)
        awarding.catch_up()

def chores():
    for _round in range(15):
        tallies.fold()
        awarding.catch_up()

def rebuild():
    assert not (found := list(rebuilding.rebuild())), found

at_once(win(attempts[::2]), win(attempts[1::2]), decide, withdraw, rerank, chores, chores, rebuild)
print(Result.objects.filter(player__in=players, listing=2, hidden=False).count())
"""


@pytest.fixture(scope="module")
def filled(stack):
    stack.manage("generate_players", "--players=60", "--days=9", **ONE_GAME)
    return stack


def assert_as_recomputed(site):
    scores, houses = defaultdict(dict), {}
    for game, day, house in site.query("SELECT game, day, house FROM games_daily WHERE featured"):
        houses[game, day] = [(played["cards_up"], 0, played["moves"]) for played in house.values()]
    for daily, closed, game, day, player, *score in site.query(
        """SELECT d.id, d.closes_at < now(), d.game, d.day, a.player_id, a.cards_up, a.helps, a.moves
        FROM games_attempt a JOIN games_daily d ON d.id = a.daily_id JOIN accounts_player p ON p.id = a.player_id
        WHERE (a.status = 'ended' OR a.status = 'won' AND a.time_ms > 10000)
        AND NOT p.is_bot AND p.on_public_boards AND NOT EXISTS (
            SELECT FROM leaderboards_decision x WHERE x.undone_at IS NULL
            AND (x.attempt_id = a.id OR x.verdict = 'bar' AND x.player_id = p.id))"""
    ):
        scores[daily, closed, game, day][player] = score
    boards, seasons = json.loads(site.python(READ_EVERYTHING, **ONE_GAME))
    assert len(boards) == 10
    assert {int(daily): dict(lines) for daily, lines in boards.items()} == {
        daily: ranks_of(each) for (daily, *_), each in scores.items()
    }
    over = {(game, day): each for (_daily, closed, game, day), each in scores.items() if closed}
    assert {
        (game, period): {player: (rank, points) for player, rank, points in lines} for game, period, lines in seasons
    } == seasons_of(over, houses, featured=houses)


def test_boards_and_seasons_equal_a_plain_recomputation(filled):
    assert_as_recomputed(filled)


def test_wins_decisions_chores_and_a_rebuild_at_once_leave_everything_right(filled):
    # Of the 12 who win fairly, six stay barred and two more withdraw.
    assert filled.python(ALL_AT_ONCE, **ONE_GAME).strip() == "4"
    assert "No difference" in filled.manage("rebuild_boards", "--check")
    assert_as_recomputed(filled)
