from playwright.sync_api import expect

from games.engine.catalog import practice_deal
from games.models import Attempt
from pages.own_deal import example
from tests.support.accessibility import assert_accessible


def test_a_garden_pasted_under_another_game_is_recognised_turned_and_played(new_page):
    page = new_page()
    page.goto("/en/own-deal/?game=fan")
    page.get_by_label("The cards").fill(example("flower-garden"))
    page.get_by_role("button", name="Play this deal").click()
    page.get_by_role("button", name="Play it as Flower Garden").click()
    for way in ("column", "line", "column"):
        page.get_by_role("button", name="Swap rows and columns").click()
        expect(page.get_by_text(f"We read each {way} of your text as a pile.")).to_be_visible()
    assert_accessible(page)
    page.get_by_role("button", name="Yes, play it").click()
    expect(page.locator(".table .card")).to_have_count(52)
    assert Attempt.objects.get().deal.fans == tuple(zip(*practice_deal("flower-garden", 1).fans, strict=True))
