from datetime import timedelta
from random import Random

import pytest

from accounts.services.preferences import set_visibility
from accounts.services.tokens import mark_as_bot
from games.engine.moves import read_log
from leaderboards.models import Tally
from leaderboards.services import boards, tallies
from leaderboards.services.boards import Leaderboard
from tests.support.boards import account, board_of, finish, ranks, visitor_as
from tests.support.playing import Visitor, refusal


def test_the_order_is_net_then_cards_up_then_helps_then_moves(daily):
    finish(daily, "most helps", cards_up=5, helps=3, moves=1)
    finish(daily, "few helps", cards_up=5, helps=2, moves=9)
    finish(daily, "unhelped", cards_up=49, moves=50)
    finish(daily, "helped", helps=1, moves=90)
    finish(daily, "long", moves=70, time_ms=20_000)
    finish(daily, "short", moves=69)
    assert ranks(board_of(daily)) == list(
        enumerate(["short", "long", "helped", "unhelped", "few helps", "most helps"], 1)
    )


def test_equal_scores_share_a_rank_and_time_only_orders_their_lines(daily):
    finish(daily, "slow", time_ms=900_000)
    finish(daily, "quick", time_ms=50_000)
    finish(daily, "third", moves=61, time_ms=20_000)
    assert ranks(board_of(daily)) == [(1, "quick"), (1, "slow"), (3, "third")]


@pytest.mark.parametrize("folded", [False, True])
def test_every_page_and_every_players_own_line_agree_with_a_plain_sort(daily, folded):
    random = Random(1)
    scores = [(random.choice([52, 52, 49, 4]), random.choice([0, 1, 2]), random.choice([60, 61])) for _ in range(40)]
    results = [finish(daily, None, *score, time_ms=20_000 + random.randrange(3)) for score in scores]
    if folded:
        tallies.fold()
    results.sort(key=lambda result: (result.key, result.time_ms, result.player_id))
    wanted = [(1 + sum(other.key < result.key for other in results), result.pk) for result in results]

    def plain(lines):
        return [(line.rank, line.row.attempt_id) for line in lines]

    board = Leaderboard(daily)
    for offset in range(42):
        assert plain(board.page(offset, 7)) == wanted[offset : offset + 7]
    for place, result in enumerate(results):
        own = board.standing_of(result.player)
        assert plain([*own.above, own.me, *own.below]) == wanted[max(0, place - 2) : place + 3]
        assert own.percentile == 100 * sum(other.key > result.key for other in results) // 39


def test_folding_leaves_one_row_for_each_count(daily):
    for _round in range(2):
        for _player in range(3):
            finish(daily)
        tallies.fold()
    assert list(Tally.objects.values_list("count", flat=True)) == [6, 6, 6]


def test_a_board_counts_players_and_wins_and_marks_the_helped_ones(daily):
    finish(daily, "clean")
    finish(daily, "helped", helps=2)
    finish(daily, "lost", cards_up=20, helps=1)
    board = board_of(daily)
    assert (board["total"], board["won"]) == (3, 2)
    assert [line.get("helped", False) for line in board["entries"]] == [False, True, False]


def test_percentile_and_histogram_begin_at_thirty_players(daily):
    me = visitor_as(finish(daily, "me", moves=daily.par).player)
    for _player in range(28):
        finish(daily, moves=daily.par + 2)
    board = board_of(daily, me)
    assert (board["me"]["percentile"], board["histogram"]) == (None, None)
    finish(daily, cards_up=3)
    board = board_of(daily, me)
    assert board["me"]["percentile"] == 100
    assert board["histogram"] == {"first": daily.par, "step": 1, "counts": [1, 0, 28]}


def test_a_guest_sees_where_they_would_stand_and_is_listed_after_signing_up(daily):
    finish(daily, "best", moves=daily.par - 1)
    finish(daily, "worst", cards_up=3)
    guest = Visitor()
    guest.win(daily)
    board = board_of(daily, guest)
    assert (board["me"]["rank"], board["me"]["listed"], board["total"]) == (2, False, 2)
    guest.sign_up("Ada")
    assert ranks(board_of(daily)) == [(1, "best"), (2, "Ada"), (3, "worst")]


def test_an_accounts_own_result_stands_when_a_guests_better_one_is_carried_over(daily):
    ada = Visitor().sign_up("Ada")
    ada.play(ada.start("fan"), "resign")
    guest = Visitor()
    guest.win(daily)
    guest.sign_in("Ada")
    assert [line["cards_up"] for line in board_of(daily)["entries"]] == [0]


def test_only_a_finished_ranked_attempt_is_listed(daily):
    ada = visitor_as(account("Ada"))
    attempt = ada.start("fan")
    assert board_of(daily, ada)["me"] is None
    ada.play(attempt, "resign")
    ada.play(ada.start("fan", "archive", day=str(daily.day)), *read_log(daily.solution))
    assert [line["cards_up"] for line in board_of(daily)["entries"]] == [0]
    assert ada.get("/me").json()["streak"] == 0


def test_a_bot_moves_to_a_board_of_its_own(daily):
    finish(daily, "Ada", moves=70)
    mark_as_bot(finish(daily, "Robot").player)
    assert ranks(board_of(daily)) == [(1, "Ada")]
    assert ranks(board_of(daily, bots="true")) == [(1, "Robot")]


def test_an_open_board_follows_a_players_choice_to_stay_off_it(daily):
    ada = finish(daily, "Ada").player
    set_visibility(ada, on_public_boards=False, profile_is_public=True)
    board = board_of(daily, visitor_as(ada))
    assert (board["total"], board["entries"], board["me"]["listed"]) == (0, [], False)
    set_visibility(ada, on_public_boards=True, profile_is_public=False)
    assert board_of(daily)["entries"][0]["private"] is True


def test_those_playing_now_have_moved_in_the_last_five_minutes(daily, clock):
    busy, idle, done = Visitor(), Visitor(), Visitor()
    attempt = busy.start("fan")
    idle.start("fan")
    done.win(daily)
    assert board_of(daily)["playing"] == 2
    clock.shift(timedelta(minutes=4))
    busy.play(attempt, attempt["legal"][0])
    clock.shift(timedelta(minutes=4))
    assert board_of(daily)["playing"] == 1


def test_a_crowd_is_counted_again_only_after_a_few_seconds(daily, clock, monkeypatch):
    monkeypatch.setattr(boards, "CROWD", 2)
    counts = []
    for _player in range(3):
        Visitor().start("fan")
        counts.append(board_of(daily)["playing"])
    clock.shift(timedelta(seconds=boards.CROWD_SECONDS + 1))
    assert [*counts, board_of(daily)["playing"]] == [1, 2, 2, 3]


@pytest.mark.parametrize("query", ["limit=201", "limit=0", "offset=-1", f"offset={10**30}", "bots=perhaps"])
def test_paging_outside_its_limits_is_refused(daily, query):
    assert refusal(Visitor().get(f"/leaderboards/fan/{daily.day}?{query}")) == (422, "invalid")


@pytest.mark.parametrize("path", ["chess/2027-03-10", "fan/2027-03-11", "fan/2020-01-01"])
def test_a_board_that_never_opened_is_not_found(daily, path):
    assert refusal(Visitor().get(f"/leaderboards/{path}")) == (404, "not_found")
