from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.services.closing import close_days
from leaderboards.models import Decision
from leaderboards.services.awarding import catch_up
from leaderboards.services.results import enter
from tests.support.accessibility import assert_accessible
from tests.support.boards import account, finish, visitor_as
from tests.support.playing import make_daily

TOO_SMALL = """() => [...document.querySelectorAll("main :is(a[href], button, summary)")]
    .filter((target) => target.checkVisibility() && getComputedStyle(target).display !== "inline")
    .filter((target) => Math.min(target.offsetWidth, target.offsetHeight) < 44).map((target) => target.outerHTML)"""
SPILLING = """() => [...document.querySelectorAll("thead th")]
    .filter((heading) => heading.scrollWidth > heading.clientWidth + 1).map((heading) => heading.textContent)"""


@pytest.fixture
def past(fan):
    """A closed day with a crowd on it, and Ada's real win."""
    ada = visitor_as(account("Ada"))
    won = account("Ada").attempts.filter(pk=ada.win(fan)["id"])
    day = make_daily("fan", fan.day - timedelta(days=2))
    won.update(daily=day, closes_at=day.closes_at)
    won.get().result.delete()
    enter(won.get())
    for daily in (day, fan):
        finish(daily, "Maximilian Wolfenstein W", helps=1)
        for place in range(30):
            finish(daily, f"p{place}", cards_up=51 if place % 2 else 52, helps=place % 3, moves=fan.par + 1 + place)
    close_days()
    catch_up()
    return day


def test_every_page_is_accessible_and_fits_a_small_phone_in_danish(visit, fan, past):
    finish(fan, "Ada", helps=2, moves=99)
    page = visit("/today/", visitor_as(account("Ada")), locale="da")
    replay = f"/replays/{account('Ada').results.get(daily=past).pk}/"
    boards = [f"/boards/fan/{fan.day}/", f"/boards/fan/{past.day}/?page=1"]
    for path in [
        "/today/",
        f"/archive/?month={past.day:%Y-%m}",
        "/seasons/all/all/",
        *boards,
        replay,
        "/my-games/",
        f"/da/fair-play/?day={past.day}",
    ]:
        page.goto(path)
        assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
        assert page.evaluate(TOO_SMALL) == [], path


def test_with_large_text_no_page_scrolls_sideways_and_no_headings_run_together(visit, fan, past):
    page = visit("/today/", visitor_as(account("Ada")), locale="da")
    page.context.new_cdp_session(page).send("Page.setFontSizes", {"fontSizes": {"standard": 28}})
    for path in ["/today/", f"/boards/fan/{past.day}/", "/seasons/all/all/", "/players/Ada/", "/my-games/"]:
        page.goto(path)
        assert page.evaluate("parseFloat(getComputedStyle(document.body).fontSize)") == 28
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth"), path
        assert page.evaluate(SPILLING) == [], path


def test_without_javascript_the_calendar_leads_to_a_board_and_its_download(visit, past):
    page = visit(f"/archive/?month={past.day:%Y-%m}", java_script_enabled=False)
    page.get_by_role("link", name=str(past.day.day), exact=True).click()
    page.get_by_role("link", name="Leaderboard : The Fan").click()
    page.get_by_role("link", name="Show everybody").click()
    expect(page.locator("#rows tbody tr")).to_have_count(32)
    page.get_by_role("main").get_by_role("link", name="Fair play").click()
    page.locator("summary", has_text="The Fan").click()
    with page.expect_download() as download:
        page.get_by_role("link", name="Download the deal").click()
    assert download.value.suggested_filename == f"fan-{past.day}.json"


def test_a_line_opens_a_replay_to_step_play_and_scrub_beside_the_best_solution(visit, past):
    page = visit(f"/boards/fan/{past.day}/", viewport={"width": 1280, "height": 800})
    page.get_by_role("link", name="Replay: Ada").click()
    ada, best = (page.get_by_role("region", name=name) for name in ("Ada", "Best known"))
    assert ada.bounding_box()["y"] == best.bounding_box()["y"]
    ada.get_by_role("button", name="Step forward").click()
    expect(ada.locator(".track-caption")).to_contain_text("Move 2: ")
    best.get_by_role("slider").fill(str(past.par - 2))
    best.get_by_role("button", name="Play the moves").click()
    expect(best.locator(".track-caption")).to_contain_text("The end: 52 cards up")


def test_staff_hide_a_result_and_an_open_page_follows(visit, fan, staff):
    finish(fan, "Cheat")
    finish(fan, "Ada", moves=99)
    board = visit(f"/boards/fan/{fan.day}/", visitor_as(account("Ada")))
    expect(board.locator("#standing")).to_contain_text("You are 2nd.")
    page = visit("/admin/leaderboards/result/?q=cheat", visitor_as(staff), viewport={"width": 1280, "height": 800})
    page.locator(".action-select").check()
    page.select_option("[name=action]", "hide")
    page.locator("button[name=index]").click()
    page.get_by_label("Reason").fill("A solver")
    page.get_by_role("button", name="Hide the result").click()
    expect(board.locator("#standing")).to_contain_text("You are 1st.")
    expect(board.locator("#rows .name")).to_have_text(["Ada"])
    assert Decision.objects.get().reason == "A solver"
