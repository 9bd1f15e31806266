"""When a day closes, who is listed is fixed."""

from datetime import timedelta

import pytest

from accounts.services.personal_data import erase
from accounts.services.preferences import set_visibility
from accounts.services.tokens import mark_as_bot
from games import tasks as game_tasks
from games.engine.moves import read_log
from leaderboards import tasks
from leaderboards.services.rebuilding import rebuild
from tests.support.boards import account, board_of, close, points, ranks, visitor_as
from tests.support.playing import Visitor, refusal


@pytest.fixture
def ada_and_bo(daily):
    ada, bo = visitor_as(account("Ada")), visitor_as(account("Bo"))
    ada.win(daily)
    bo.play(bo.start("fan"), "resign")
    return ada, bo


def test_the_tasks_score_an_attempt_that_is_still_open_and_give_points(daily, clock):
    ada, solution = visitor_as(account("Ada")), read_log(daily.solution)
    attempt = ada.play(ada.start("fan"), solution[0], "undo")
    clock.move_to(daily.closes_at)
    for _twice in range(2):
        game_tasks.close_days()
        tasks.update_seasons()
        tasks.fold_tallies()
    board = board_of(daily)
    assert (board["closed"], board["playing"], board["entries"][0]["cards_up"]) == (True, 0, 0)
    assert points() == [("Ada", 240)]
    assert refusal(ada.offer(attempt, solution[-1])) == (409, "over")


def test_a_win_in_the_hour_after_midnight_is_on_the_board_of_its_own_day(daily, clock):
    ada = visitor_as(account("Ada"))
    clock.move_to(daily.ends_at - timedelta(minutes=2))
    attempt = ada.start("fan")
    clock.shift(timedelta(minutes=7))
    ada.play(attempt, *read_log(daily.solution))
    board = board_of(daily)
    assert (board["closed"], ranks(board), points()) == (False, [(1, "Ada")], [])


def test_a_guest_who_signs_up_after_the_close_gets_the_streak_but_no_line(daily, clock):
    guest = Visitor()
    guest.win(daily)
    close(clock, daily)
    guest.sign_up("Late")
    assert (board_of(daily)["total"], points(), guest.get("/me").json()["streak"]) == (0, [], 1)
    assert list(rebuild()) == []


@pytest.mark.parametrize(
    "change", [mark_as_bot, lambda player: set_visibility(player, on_public_boards=False, profile_is_public=True)]
)
def test_no_later_choice_takes_a_player_off_a_closed_board(daily, clock, ada_and_bo, change):
    close(clock, daily)
    change(account("Ada"))
    assert list(rebuild()) == []
    assert ranks(board_of(daily)) == [(1, "Ada"), (2, "Bo")]


def test_no_later_choice_puts_a_player_on_a_closed_board(daily, clock, ada_and_bo):
    set_visibility(account("Ada"), on_public_boards=False, profile_is_public=True)
    close(clock, daily)
    set_visibility(account("Ada"), on_public_boards=True, profile_is_public=True)
    assert list(rebuild()) == []
    assert ranks(board_of(daily)) == [(1, "Bo")]


def test_a_deleted_account_leaves_a_nameless_line_on_a_closed_board(daily, clock, ada_and_bo):
    close(clock, daily)
    erase(account("Ada"))
    assert list(rebuild()) == []
    assert ranks(board_of(daily)) == [(1, None), (2, "Bo")]
    assert points() == [(None, 840), ("Bo", 160)]


def test_a_deleted_account_leaves_an_open_board(daily, ada_and_bo):
    erase(account("Ada"))
    board = board_of(daily)
    assert (ranks(board), board["total"], board["won"]) == ([(1, "Bo")], 1, 0)
