"""The deal of the day on an empty site, and the ways in which a browser could get its answer."""

from datetime import timedelta

import pytest
from playwright.sync_api import expect

from games.engine.moves import is_move_up, read_log
from games.models import Attempt
from tests.support.playing import PASSWORD, make_daily, requests_for, took_a_while
from tests.support.table import Table

POST = """([path, body]) => fetch(`/api/v1${path}`, {
    method: "POST",
    headers: {"Content-Type": "application/json", "X-CSRFToken": document.cookie.match(/csrftoken=(\\w+)/)[1]},
    body: JSON.stringify(body),
}).then((reply) => reply.json())"""


@pytest.fixture
def visit(bare_site, open_page, settings):
    def opened(game):
        settings.KABALE_GAMES = [game]
        daily, page = make_daily(game, with_house=True), open_page(base_url=bare_site, reduced_motion="reduce")
        page.goto("/")
        return daily, page

    return opened


def enter(page, way, **fields):
    page.goto(f"/accounts/{way}/")
    for field, text in fields.items():
        page.fill(f"[name={field}]", text)
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.goto("/")


def sign_up(page):
    enter(page, "signup", username="Ada", password1=PASSWORD, password2=PASSWORD)


def send(page, log, before_each=lambda: None):
    """As a script in the page would. Gives the end's panel."""
    attempt = Attempt.objects.get(ranked=True)
    at = len(attempt.entries)
    for batch in requests_for(log):
        before_each()
        at = len(page.evaluate(POST, [f"/attempts/{attempt.pk}/moves", {"at": at, "moves": batch}])["log"])
    page.reload()
    return Table(page).over()


def think():
    took_a_while({"id": Attempt.objects.get(ranked=True).pk})


def test_a_lone_player_is_placed_among_the_house_players(visit):
    daily, page = visit("fan")
    expect(page.locator(".opening")).to_contain_text("Kabale 283")
    sign_up(page)
    table, log = Table(page).start(), read_log(daily.solution)
    think()
    table.play(log[: max(at for at, move in enumerate(log) if not is_move_up(move)) + 1])
    table.press(table.offer("Play them all up"))
    expect(table.over()).to_contain_text("points so far. You beat")
    expect(table.over()).to_contain_text("You tied with Tip.")
    page.locator(".live-board").scroll_into_view_if_needed()
    rows = page.locator(".live-board tbody tr")
    expect(rows).to_have_count(4)
    expect(rows.first).to_contain_text("Ada")
    expect(rows.filter(has_text="computer")).to_have_count(3)


def test_the_deal_is_refused_as_ones_own(visit):
    daily, page = visit("fan")
    page.goto("/en/own-deal/")
    page.fill("[name=text]", "\n".join(" ".join(fan) for fan in reversed(daily.deal.fans)))
    page.locator("main form .primary").click()
    expect(page.locator(".errorlist")).to_contain_text("Others are playing this deal")


def test_a_scripts_win_is_too_fast(visit):
    daily, page = visit("fan")
    sign_up(page)
    Table(page).start()
    expect(send(page, read_log(daily.solution)).get_by_text("faster than a person")).to_be_visible()
    page.locator(".live-board").scroll_into_view_if_needed()
    expect(page.locator(".live-board tr.unlisted")).to_contain_text("Ada")


def test_tips_line_in_calculation_is_a_copy(visit, time_machine):
    daily, page = visit("calculation")
    time_machine.move_to(daily.opens_at + timedelta(hours=12))
    sign_up(page)
    Table(page).start()
    ending = send(page, read_log(daily.solution), lambda: time_machine.shift(3))
    expect(ending.get_by_text("just where Tip puts it")).to_be_visible()


def test_a_guest_who_resigns_reads_the_review_and_deletes_their_data_has_rehearsed(visit):
    daily, page = visit("fan")
    table = Table(page).start()
    table.resign()
    table.over()
    page.goto(f"/review/{Attempt.objects.get().pk}/")
    expect(page.locator(".review-verdict")).not_to_contain_text("Looking through")
    page.goto("/accounts/delete/")
    with page.expect_navigation():
        page.locator("main form button").click()
    sign_up(page)
    Table(page).start()
    think()
    expect(send(page, read_log(daily.solution)).get_by_text("had already tried the deal")).to_be_visible()


def test_a_guests_game_gives_no_tip_beside_the_accounts(visit, open_page, bare_site):
    _daily, laptop = visit("fan")
    Table(laptop).start()
    guests = Attempt.objects.get()
    sign_up(phone := open_page(base_url=bare_site))
    Table(phone).start()
    enter(laptop, "login", login="Ada", password=PASSWORD)
    laptop.goto(f"/en/fan/?attempt={guests.pk}")
    table = Table(laptop).playing()
    table.tool("tip")
    expect(table.note).to_contain_text("Finish your ranked attempt at this deal first.")
