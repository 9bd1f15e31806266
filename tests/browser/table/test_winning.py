"""Whole games: each game, and each way of playing, but not each game in each way."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from games.engine.catalog import GAMES
from games.engine.moves import read_log
from games.models import Attempt
from tests.support.playing import PASSWORD, took_a_while
from tests.support.table import Table

pytestmark = pytest.mark.quick

DESKTOP = {"width": 1280, "height": 800}
# The games take these in turn. The Fan is won by mouse, and Calculation also by the keys that it alone has.
WAYS = [
    ("touch", "no-preference", False),
    ("keys", "reduce", False),
    ("drag", "no-preference", False),
    ("touch", "reduce", False),
    ("touch", "no-preference", True),
]
WINS = [(game, *way) for game, way in zip((game for game in GAMES if game != "fan"), cycle(WAYS), strict=False)]
WINS += [("calculation", "keys", "reduce", False)]


def play_out(table, game, log):
    """Takes up the offer to finish where the table makes it."""
    end = len(log)
    while game != "calculation" and end and "-f" in log[end - 1]:
        end -= 1
    table.play(log[:end])
    if end < len(log):
        table.press(table.offer("Play them all up"))
    expect(table.over()).to_contain_text("Solved in")


def test_a_new_player_signs_up_and_wins_a_daily_while_another_browser_sees_the_board_change(new_page, dailies):
    page, watcher = new_page(viewport=DESKTOP), new_page(viewport=DESKTOP)
    page.goto("/")
    page.get_by_role("link", name="Sign in").first.click()
    page.get_by_role("main").get_by_role("link", name="Sign up").first.click()
    for field, text in {"username": "Søren", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"[name={field}]", text)
    page.keyboard.press("Enter")
    watcher.goto("/en/fan/")
    expect(watcher.locator(".live-board tbody tr")).to_have_count(3)
    page.goto("/en/trefoil/")
    for game in ["la-belle-lucie", "fan"]:
        page.get_by_role("navigation", name="The fan games").get_by_role("link", name=str(GAMES[game].name)).click()
        expect(page.locator(".status h1")).to_have_text(str(GAMES[game].name))
    table = Table(page).start()
    took_a_while({"id": Attempt.objects.get().pk})
    play_out(table, "fan", read_log(dailies["fan"].solution))
    expect(table.over()).to_contain_text("1 of 6 done")
    expect(table.over().locator(".rank dd")).to_have_text("1st")
    expect(watcher.locator(".live-board tbody tr").first).to_contain_text("Søren")


@pytest.mark.parametrize(("game", "by", "motion", "select_first"), WINS)
def test_every_game_is_won(new_page, dailies, game, by, motion, select_first):
    page = new_page(has_touch=by == "touch", reduced_motion=motion)
    page.goto(f"/en/{game}/")
    table = Table(page, by).start()
    if select_first:
        table.choose(selectFirst=True)
    play_out(table, game, read_log(dailies[game].solution))
    attempt = Attempt.objects.get()
    assert (attempt.status, attempt.helps, attempt.moves) == ("won", 0, dailies[game].par)
    assert page.evaluate("scrollY") == 0
