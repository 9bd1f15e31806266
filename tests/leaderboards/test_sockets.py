"""Boards and seasons over a real WebSocket."""

import time
from datetime import timedelta

import pytest
from django.db import transaction
from django.utils import timezone
from websockets.exceptions import InvalidStatus
from websockets.sync.client import connect

from games.models import Daily
from games.services.closing import close_days
from kabale.days import today
from leaderboards import routing
from leaderboards.services import moderation
from leaderboards.services.awarding import catch_up
from tests.support.boards import account, board_of, finish, ranks
from tests.support.playing import Visitor, make_daily, yesterday
from tests.support.social import heard, open_socket, socket_status


@pytest.fixture
def daily(transactional_db, monkeypatch):
    """Without the periodic snapshots, so that what arrives was pushed."""
    monkeypatch.setattr(routing, "RECOUNT_SECONDS", 3_600)
    for feed in (routing.BoardFeed, routing.SeasonFeed):
        monkeypatch.setattr(feed, "refresh", 3_600)
    return make_daily("fan")


@pytest.fixture
def site(bare_site):
    return bare_site


@pytest.fixture
def watch(site, daily):
    return lambda path=f"/leaderboards/fan/{daily.day}": open_socket(site, Visitor(), path)


def test_a_guest_gets_the_first_page_on_connecting_and_again_after_a_win(watch, daily):
    finish(daily, "Bo", cards_up=9)
    with watch() as socket:
        assert heard(socket) == {"type": "board", **board_of(daily)}
        Visitor().sign_up("Ada").win(daily)
        assert ranks(heard(socket, lambda board: board["total"] == 2)) == [(1, "Ada"), (2, "Bo")]


def test_a_win_is_announced_only_once_it_is_committed(daily, monkeypatch):
    published = []
    monkeypatch.setattr("kabale.live.pubsub.Link.publish", lambda link, topics: published.extend(topics))
    with transaction.atomic():
        finish(daily)
        transaction.set_rollback(True)
    with transaction.atomic():
        finish(daily)
        assert published == []
    assert published.count(f"board.{daily.pk}") == 1


def test_a_rush_of_wins_is_coalesced_and_its_last_is_not_lost(watch, daily):
    with watch() as socket:
        heard(socket)
        began, totals = time.monotonic(), []
        for _win in range(60):
            finish(daily)
        while 60 not in totals:
            totals.append(heard(socket)["total"])
    assert len(totals) <= 2 + (time.monotonic() - began) / routing.BoardFeed.interval
    assert totals == sorted(totals)


@pytest.mark.parametrize("others_stay", [False, True])
def test_a_client_that_reconnects_gets_the_current_board(watch, daily, others_stay):
    with watch() as other:
        with watch() as socket:
            assert heard(socket)["total"] == 0
        if not others_stay:
            other.close()
        finish(daily, "Ada")
        with watch() as socket:
            assert ranks(heard(socket, lambda board: board["total"])) == [(1, "Ada")]


def test_only_this_sites_origin_or_none_is_admitted(site, daily):
    def status(origin):
        address = f"{site.replace('http', 'ws')}/ws/leaderboards/fan/{daily.day}"
        try:
            with connect(address, origin=origin, proxy=None):
                return 101
        except InvalidStatus as refusal:
            return refusal.response.status_code

    origins = [None, site, "https://other.example", "http://localhost:1", f"{site}.other.example", "null"]
    assert [status(origin) for origin in origins] == [101, 101, 403, 403, 403, 403]


def test_what_has_not_begun_cannot_be_watched(site, daily):
    tomorrow = make_daily("fan", today() + timedelta(days=1)).day
    paths = [f"/leaderboards/fan/{tomorrow}", f"/leaderboards/chess/{daily.day}", "/leaderboards/fan/2027-02-30"]
    assert {socket_status(site, Visitor(), path) for path in [*paths, "/seasons/fan/2999-01"]} == {404}


def test_a_closed_board_follows_each_decision_and_its_undoing(watch, staff):
    past = make_daily("fan", yesterday() - timedelta(days=1))
    result = finish(past, "Rude")
    with watch(f"/leaderboards/fan/{past.day}") as socket:

        def state(board):
            return ranks(board), board["voided"]

        untouched = state(heard(socket))
        for decide, wanted in [
            (lambda: moderation.hide(result, staff), ([], False)),
            (lambda: moderation.bar(result.player, staff), ([], False)),
            (lambda: moderation.rename(account("Rude"), staff, name="Player 1"), ([(1, "Player 1")], False)),
            (lambda: moderation.void(past, staff), ([(1, "Rude")], True)),
        ]:
            decision = decide()
            assert state(heard(socket)) == wanted
            moderation.undo(decision, staff)
            assert state(heard(socket)) == untouched


def test_the_close_reaches_the_board_and_its_season(watch, daily):
    finish(daily, "Ada")
    with watch() as board, watch("/seasons/all/all") as season:
        assert ("replay" in heard(board)["entries"][0], heard(season)["entries"]) == (False, [])
        Daily.objects.update(closes_at=timezone.now())
        close_days()
        catch_up()
        assert "replay" in heard(board, lambda message: message["closed"])["entries"][0]
        assert heard(season)["entries"] == [{"rank": 1, "player": "Ada", "points": 760, "days": 1}]


def test_a_boards_socket_takes_a_limit(site, dailies):
    path = f"/leaderboards/fan/{dailies['fan'].day}"
    for _player in range(3):
        finish(dailies["fan"])
    with open_socket(site, Visitor(), f"{path}?limit=2") as socket:
        board = heard(socket)
    assert (len(board["entries"]), board["total"], len(board["house"])) == (2, 3, 3)
    assert [socket_status(site, Visitor(), f"{path}?limit={limit}") for limit in ("0", "201", "six", "")] == [422] * 4
