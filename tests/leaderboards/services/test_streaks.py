from datetime import timedelta

from games.engine.moves import read_log
from leaderboards.services import moderation
from leaderboards.services.days import streak_of
from tests.support.boards import account, finish, visitor_as
from tests.support.playing import make_daily


def played(daily, days):
    """A letter a day up to today: Won, won with a Help, Lost, or - for missed. Gives the dailies."""
    dailies = [*(make_daily("fan", daily.day - timedelta(days=back)) for back in range(len(days) - 1, 0, -1)), daily]
    for day, letter in zip(dailies, days, strict=True):
        if letter != "-":
            finish(day, "Ada", cards_up=10 if letter == "L" else 52, helps=letter == "H")
    return dailies


def streak():
    found = streak_of(account("Ada"))
    return found.current, found.best


def test_a_streak_is_a_run_of_days_with_a_win_helped_or_not(daily):
    played(daily, "WWW-WLHW")
    assert streak() == (2, 3)
    assert visitor_as(account("Ada")).get("/me").json() == {"player": "Ada", "streak": 2, "best_streak": 3}


def test_today_breaks_no_streak_until_the_sites_midnight(daily, clock):
    played(daily, "WW-")
    clock.move_to(daily.ends_at - timedelta(seconds=30))
    assert streak() == (2, 2)
    clock.move_to(daily.ends_at)
    assert streak() == (0, 2)


def test_a_game_begun_before_midnight_keeps_the_streak_alive(daily, clock):
    played(daily, "WW-")
    ada = visitor_as(account("Ada"))
    attempt = ada.start("fan")
    clock.move_to(daily.ends_at + timedelta(minutes=5))
    assert streak() == (2, 2)
    ada.play(attempt, *read_log(daily.solution))
    assert streak() == (3, 3)


def test_a_voided_day_breaks_no_streak_and_a_win_on_it_still_counts(daily, staff):
    dailies = played(daily, "W-WW")
    decision = moderation.void(dailies[1], staff)
    moderation.void(dailies[2], staff)
    assert streak() == (3, 3)
    moderation.undo(decision, staff)
    assert streak() == (2, 2)
