"""Buttons under a finger."""

import pytest
from playwright.sync_api import expect
from time_machine import escape_hatch

from tests.support.deals import fan_deal

DEAL = fan_deal("9D 2C AC")
LOG = ["t1-f1", "t1-f1"]
RING = "getComputedStyle(document.activeElement).outlineStyle"


def touch(table, selector, slide=0, ending="touchEnd"):
    box, fingers = table.page.locator(selector).bounding_box(), table.page.context.new_cdp_session(table.page)
    path = [[{"x": box["x"] + 20, "y": box["y"] + 20 - step}] for step in range(0, slide + 1, 20)]
    at = escape_hatch.time.time()  # one stamp for all, so that a busy machine makes no hold of it
    for kind, points in [("touchStart", path[0]), *(("touchMove", points) for points in path[1:]), (ending, [])]:
        fingers.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})
    table.pause()


def test_a_tap_presses_once(sit):
    table = sit(deal=DEAL, log=LOG, by="touch", is_mobile=True)
    touch(table, "[data-do=undo]")
    assert table.stored().entries == [*LOG, "undo"]


@pytest.mark.parametrize("how", [{"slide": 80}, {"ending": "touchCancel"}], ids=str)
def test_a_finger_that_slides_off_or_is_interrupted_presses_nothing(sit, how):
    table = sit(deal=DEAL, log=LOG, by="touch", is_mobile=True)
    touch(table, "[data-do=undo]", **how)
    assert table.stored().entries == LOG


def test_a_tap_on_an_option_or_its_words_turns_it_once(sit):
    table = sit(deal=DEAL, by="touch", is_mobile=True)
    table.menu("options")
    table.pause()
    option = table.page.locator("[name=hideClock]")
    option.tap()
    table.pause()
    assert option.is_checked()
    table.page.get_by_text("Hide the clock").tap()
    table.pause()
    assert not option.is_checked()


def test_the_focus_follows_a_finger_but_shows_only_for_keys(sit):
    table = sit(deal=DEAL, by="touch", is_mobile=True)
    table.tool("game")
    close = table.page.locator("#game-dialog:modal").get_by_role("button", name="Close")
    expect(close).to_be_focused()
    assert table.page.evaluate(RING) == "none"
    table.page.keyboard.press("Escape")
    expect(table.page.locator(".tools [data-opens=game]")).to_be_focused()
    table.page.keyboard.press("Tab")
    assert table.page.evaluate(RING) == "solid"


def test_a_tap_right_after_a_flick_presses(sit):
    table = sit(deal=DEAL, log=LOG[:1], by="touch")
    for _round in range(8):
        table.drag("t1", "f1")
        table.tool("undo")
    assert table.stored().entries == ["t1-f1", *["t1-f1", "undo"] * 8]
