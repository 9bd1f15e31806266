"""A clock that is wrong for a minute, and then corrected."""

from datetime import timedelta

import pytest

from accounts.services.preferences import set_visibility
from games.engine.moves import read_log
from games.models import Attempt, Daily
from games.services import dailies, stocking
from games.services.closing import close_days
from leaderboards.services.awarding import catch_up
from leaderboards.services.rebuilding import rebuild
from tests.support.boards import NOON, account, board_of, close, points, ranks, visitor_as
from tests.support.playing import Visitor, make_daily, took_a_while, vouched_deal

DAY = timedelta(days=1)


def work(clock, moment):
    clock.move_to(moment)
    close_days()
    catch_up()


@pytest.mark.parametrize("worker_runs", [True, False])
def test_those_who_win_after_the_correction_get_their_points(daily, clock, worker_runs):
    bo = visitor_as(account("Bo"))
    bo.play(bo.start("fan"), "resign")
    work(clock, NOON + 2 * DAY)
    clock.move_to(NOON)
    if worker_runs:
        work(clock, NOON)
        assert points() == []
    visitor_as(account("Ada")).win(daily)
    assert list(rebuild(mend=False)) == []
    close(clock, daily)
    assert points() == [("Ada", 840), ("Bo", 160)]
    assert list(rebuild(mend=False)) == []


def test_a_game_that_was_cut_short_can_be_finished(daily, clock):
    ada, solution = visitor_as(account("Ada")), read_log(daily.solution)
    attempt = ada.play(took_a_while(ada.start("fan")), solution[0])
    work(clock, NOON + 2 * DAY)
    work(clock, NOON)
    assert (board_of(daily)["total"], points(), list(rebuild(mend=False))) == (0, [], [])
    assert ada.play(attempt, *solution[1:])["status"] == "won"
    close(clock, daily)
    assert (points(), ada.get("/me").json()["streak"], list(rebuild(mend=False))) == ([("Ada", 760)], 1, [])


def test_who_is_listed_is_not_fixed_before_the_true_close(daily, clock):
    visitor_as(account("Ada")).win(daily)
    work(clock, NOON + 2 * DAY)
    set_visibility(account("Ada"), on_public_boards=False, profile_is_public=True)
    work(clock, NOON)
    assert ranks(board_of(daily)) == []


def test_a_coming_deal_that_was_published_is_replaced(daily, clock, monkeypatch):
    fields = dailies.stored_fields(vouched_deal("fan", 1))
    monkeypatch.setattr(stocking, "found_fields", lambda _game, _day: fields)
    coming = make_daily("fan", daily.day + DAY)
    work(clock, NOON + 2 * DAY)
    peeked = Visitor().start("fan", "archive", day=str(coming.day))
    work(clock, NOON)
    assert ("fan", coming.day) in stocking.days_to_stock()
    stocking.stock_daily("fan", coming.day)
    assert ("fan", coming.day) not in stocking.days_to_stock()
    assert Daily.objects.get(pk=coming.pk).deal != coming.deal == Attempt.objects.get(pk=peeked["id"]).deal


def test_a_game_of_a_coming_day_does_not_stand_in_for_todays(daily, clock):
    make_daily("fan", daily.day + 2 * DAY)
    ada = visitor_as(account("Ada"))
    clock.move_to(NOON + 2 * DAY)
    ada.start("fan")
    work(clock, NOON)
    assert ada.get("/daily").json()["open"] == []
    assert ada.win(daily)["day"] == str(daily.day)


@pytest.mark.parametrize("behind", [timedelta(hours=1), 2 * DAY, 3 * DAY, 9000 * DAY])
def test_a_clock_that_is_behind_changes_no_closed_day_for_good(daily, clock, behind):
    visitor_as(account("Ada")).win(daily)
    visitor_as(account("Bo")).start("fan")
    work(clock, now := NOON + 2 * DAY)
    before = board_of(daily), points()
    work(clock, now - behind)
    assert ("fan", daily.day) not in stocking.days_to_stock()
    work(clock, now)
    assert (board_of(daily), points()) == before
    assert list(rebuild(mend=False)) == []
