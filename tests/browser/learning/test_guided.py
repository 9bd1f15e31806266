"""A newcomer who knows nothing but what the screen says."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.catalog import GAMES
from games.models import Attempt
from tests.support.accessibility import assert_accessible
from tests.support.table import Table

pytestmark = pytest.mark.usefixtures("dailies")

SUITS = {"♣": "clubs", "♦": "diamonds", "♥": "hearts", "♠": "spades"}
RANKS = {"A": "ace", "J": "jack", "Q": "queen", "K": "king"}


def name_of(instruction):
    """What a screen reader calls the thing that is to be tapped."""
    if card := re.fullmatch(r"Tap (\w+)([♣♦♥♠])\.", instruction):
        return rf"^[^:]+: {RANKS.get(card[1], card[1])} of {SUITS[card[2]]}"
    if foundation := re.fullmatch(r"Tap the \+(\d) foundation\.", instruction):
        return rf"^Foundation \+{foundation[1]}"
    return {
        "Tap the stock.": "^Stock",
        "Tap the redeal pile.": "^Redeal",
        "Tap an empty waste pile.": "^Waste.*empty",
    }[instruction]


def follow(table):
    page = table.page
    count, instruction = page.locator(".coach .count"), page.locator(".coach .stressed")
    expect(count).to_contain_text("1 of")
    steps = int(count.inner_text().split()[-1])
    for step in range(1, steps + 1):
        expect(count).to_have_text(f"{step} of {steps}")
        pile = page.get_by_role("button", name=re.compile(name_of(instruction.inner_text()))).last
        table.tap_pile(pile.get_attribute("data-pile"))
    expect(page.get_by_role("heading", name="Solved!")).to_be_visible()


@pytest.mark.parametrize("game", GAMES)
def test_a_newcomer_wins_the_guided_game_and_is_offered_it_only_once(new_page, game):
    page = new_page(has_touch=True, reduced_motion="reduce", viewport={"width": 360, "height": 560})
    page.goto(f"/en/{game}/")
    expect(page.locator(".opening .primary")).to_have_text(["Show me how"])
    page.get_by_role("link", name="Show me how").tap()
    follow(table := Table(page, "touch"))
    assert [pile for pile, cards in table.piles().items() if cards and pile[0] != "f"] == []
    table.pause()
    page.locator(".coach .primary").tap()
    expect(page.locator(".opening .primary")).to_have_text(["Start"])
    assert not Attempt.objects.exists()


def test_another_move_is_turned_down_and_the_game_can_be_skipped(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto("/en/learn/fan/")
    expect(page.locator(".coach .stressed")).to_have_text("Tap 10♠.")
    table = Table(page)
    before = table.piles()
    table.tap_pile("t3")
    expect(table.note).to_contain_text("follow the guide")
    assert table.piles() == before
    assert_accessible(page)
    table.press(page.get_by_role("link", name="Skip", exact=True))
    expect(page.locator(".opening .primary")).to_have_text(["Start"])
