"""Boards that move while they are looked at."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.engine.moves import read_log
from games.services.closing import close_days
from leaderboards.services.awarding import catch_up
from tests.support.accessibility import assert_accessible
from tests.support.boards import account, finish, visitor_as
from tests.support.playing import Visitor, make_daily
from tests.support.table import Table

DESKTOP = {"width": 1280, "height": 800}


def test_the_live_board_fills_and_reorders_without_changing_its_size(visit, fan):
    page = visit("/en/fan/", viewport=DESKTOP)
    board = page.locator(".live-board")
    expect(board.get_by_text("Nobody has finished yet")).to_be_visible()
    box = board.bounding_box()
    for place in range(8):
        finish(fan, f"p{place}", moves=70 + place)
    finish(fan, "Åse O'Hara", moves=60)
    Visitor().start("fan")
    expect(board.locator("tbody .name")).to_have_text(["Åse O'Hara", "p0", "p1", "p2", "p3", "p4"])
    expect(board.get_by_text("1 playing now")).to_be_visible()
    assert board.bounding_box() == box
    board.get_by_role("link", name="Åse").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("Åse O'Hara")


def test_a_guest_who_finishes_sees_their_place_and_is_invited_to_take_it(visit, fan):
    for place in range(7):
        finish(fan, f"p{place}", helps=place % 2)
    page = visit("/en/fan/", viewport=DESKTOP)
    board, table = page.locator(".live-board"), Table(page)
    box = board.bounding_box()
    table.start()
    table.play(read_log(fan.solution)[:1])
    table.resign()
    expect(board.locator(".standing")).to_contain_text("You would be 8th.", use_inner_text=True)
    expect(board.locator("tbody .name")).to_have_text(["p0", "p2", "p4", "p6", "p1", "You"])
    finish(fan)
    expect(board.locator("tr.me .rank")).to_have_text("9")
    assert board.bounding_box()["height"] == box["height"]
    page.reload()
    expect(board.locator("a", has_text="Sign up to take your place")).to_be_visible()
    assert_accessible(page)


def test_the_script_draws_a_line_as_the_server_does(visit, fan):
    fan.house = {"steady": {"log": "resign", "cards_up": 30, "moves": 40}}
    fan.save()
    finish(fan, "Ada", moves=1)
    page = visit(f"/boards/fan/{fan.day}/", visitor_as(account("Ada")), viewport=DESKTOP)
    page.evaluate("window.fetch = () => new Promise(() => {}); null")  # so that only the socket can bring the lines
    finish(fan, "Helped", helps=2, time_ms=3_847_000)
    finish(fan, "Shy", cards_up=7, time_ms=999, profile_is_public=False)
    expect(page.locator("tbody.top tr")).to_have_count(4)
    plain = visit(page.url, visitor_as(account("Ada")), viewport=DESKTOP, java_script_enabled=False)
    assert page.locator("tbody.top").aria_snapshot() == plain.locator("tbody.top").aria_snapshot()
    expect(page.locator("tr.me .name")).to_have_text("Ada")


def test_a_board_moves_without_making_the_page_jump_or_losing_the_focus(visit, fan):
    finish(fan, "Ada", moves=99)
    page = visit(f"/boards/fan/{fan.day}/", visitor_as(account("Ada")), viewport={"width": 360, "height": 280})
    page.get_by_role("link", name="Ada").last.focus()
    closing = page.locator("#closing")
    closing.evaluate("(part) => part.scrollIntoView()")
    top = closing.bounding_box()["y"]
    for place in range(30):
        finish(fan, moves=60 + place)
    expect(page.locator("#standing")).to_contain_text("You are 31st.")
    expect(page.locator("#spread")).to_contain_text("Moves to win")
    assert closing.bounding_box()["y"] == pytest.approx(top, abs=1)
    expect(page.locator(":focus")).to_have_text("Ada")


def test_a_page_says_when_its_connection_is_lost_and_catches_up(new_page, fan):
    page, sockets, reachable = new_page(), [], [True]

    def relay(socket):
        if reachable:
            sockets.append(socket)
            socket.connect_to_server()
        else:
            socket.close()

    page.route_web_socket("**/ws/**", relay)
    page.goto(f"/boards/fan/{fan.day}/")
    finish(fan, "Ada")
    expect(page.locator("#rows .name")).to_have_text(["Ada"])
    reachable.clear()
    sockets[-1].close()
    expect(page.get_by_text("No connection")).to_be_visible()
    finish(fan, "Bo", moves=1)
    reachable.append(True)
    expect(page.locator("#rows .name")).to_have_text(["Bo", "Ada"])
    expect(page.get_by_text("No connection")).to_be_hidden()


def test_a_season_follows_a_day_that_closes(visit, fan):
    page = visit("/seasons/all/all/")
    expect(page.get_by_text("No points yet")).to_be_visible()
    finish(make_daily("fan", fan.day - timedelta(days=2)), "Ada")
    close_days()
    catch_up()
    expect(page.locator("#rows tbody tr")).to_have_text("1Ada 1760")
