"""The pages of text, in Chromium."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.catalog import GAMES
from pages.own_deal import example
from tests.support.accessibility import assert_accessible, violations

SMALL_PHONE = {"width": 360, "height": 560}
SCROLLS_SIDEWAYS = "() => document.documentElement.scrollWidth > innerWidth"


@pytest.mark.parametrize("address", ["/en/games/", "/da/rangering/", "/en/own-deal/", "/da/intet-her/"])
def test_a_page_is_accessible_fits_a_small_phone_and_asks_no_other_host(new_page, site, address):
    page, asked, complaints = new_page(viewport=SMALL_PHONE), [], []
    page.on("request", lambda request: asked.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    assert page.goto(address).status == (404 if "intet" in address else 200)
    assert_accessible(page)
    assert not page.evaluate(SCROLLS_SIDEWAYS)
    assert all(url.startswith(site) for url in asked)
    assert not [text for text in complaints if "Content Security Policy" in text]


def test_every_guide_is_accessible_with_its_answers_open(new_page):
    page = new_page(viewport=SMALL_PHONE, locale="da", reduced_motion="reduce")
    for game in GAMES:
        page.goto(f"/{game}/")
        page.locator("#guide details").evaluate_all("(all) => all.forEach((details) => (details.open = true))")
        assert not page.evaluate(SCROLLS_SIDEWAYS)
        assert violations(page, within="#guide") == []


def test_the_menu_and_the_language_switch_work_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    page.goto("/en/games/")
    page.get_by_role("button", name="Menu").click()
    page.locator("#site-menu").get_by_role("link", name="Dansk").click()
    expect(page).to_have_url(re.compile("/da/kabaler/$"))
    expect(page.get_by_role("link", name="Viften", exact=True)).to_be_visible()


def test_a_slip_in_a_deal_of_ones_own_is_named_and_the_mended_deal_is_played(new_page):
    page = new_page()
    page.goto("/en/own-deal/?game=fan")
    cards, play = page.get_by_label("The cards"), page.get_by_role("button", name="Play this deal")
    cards.fill(example("fan").replace("9S", "9C"))
    play.click()
    expect(page.locator(".errorlist")).to_have_text("9♣ appears twice, 9♠ is missing.")
    expect(cards).to_be_focused()
    page.get_by_role("button", name="Menu").click()
    assert_accessible(page)
    page.keyboard.press("Escape")
    cards.fill(example("fan"))
    play.click()
    expect(page.locator(".table .card")).to_have_count(52)
