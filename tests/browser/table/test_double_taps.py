"""The second of two quick taps does nothing to whatever the first has put under the finger."""

import pytest
from playwright.sync_api import expect
from time_machine import escape_hatch

from tests.support.deals import calculation_deal, fan_deal

SMALL_PHONE = {"width": 360, "height": 560}


def tap_twice(table, target, between):
    """The taps are stamped 120 ms apart, however long `between` takes to show."""
    box, devtools = target.bounding_box(), table.page.context.new_cdp_session(table.page)
    point, began = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}, escape_hatch.time.time()

    def tap(at):
        if table.by == "touch":
            for kind, points in [("touchStart", [point]), ("touchEnd", [])]:
                devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": at})
        else:
            for kind in ("mousePressed", "mouseReleased"):
                press = {"type": kind, "button": "left", "clickCount": 1, "timestamp": at, **point}
                devtools.send("Input.dispatchMouseEvent", press)

    tap(began)
    expect(between).to_be_visible()
    table.page.wait_for_timeout(120)
    tap(began + 0.12)
    table.pause()


@pytest.mark.parametrize("by", ["touch", "mouse"])
def test_a_dialog_stays_open_and_none_of_its_links_is_followed(sit, by):
    table = sit("la-belle-lucie", by=by, viewport=SMALL_PHONE)
    dialog = table.page.locator("#game-dialog:modal")
    tap_twice(table, table.page.locator(".tools [data-opens=game]"), dialog)
    assert dialog.is_visible()


def test_an_opened_pile_stays_open(sit):
    table = sit(deal=calculation_deal(), log=["turn", "h-w1"] * 48, by="touch", viewport=SMALL_PHONE)
    pile = table.page.locator(".opened-pile:modal")
    tap_twice(table, table.page.locator(".band:visible"), pile)
    assert pile.is_visible()


def test_finishing_stays_on_the_result(sit):
    table = sit(by="touch")
    address = table.page.url
    table.tool("game")
    table.press(table.page.locator("[data-do=finish]"))
    table.pause()
    sign_up = table.page.get_by_role("link", name="Sign up to be listed")
    tap_twice(table, table.page.locator("#ask-dialog [value=yes]"), sign_up)
    assert table.page.url == address


@pytest.mark.parametrize("by", ["touch", "mouse"])
def test_undo_counts_both_taps(sit, by):
    table = sit(deal=fan_deal("9D 2C AC"), log=["t1-f1", "t1-f1"], by=by)
    tap_twice(table, table.page.locator("[data-do=undo]"), table.card("2C"))
    assert table.stored().entries == ["t1-f1", "t1-f1", "undo", "undo"]


def test_closing_a_dialog_does_not_place_the_selected_card(sit):
    table = sit("calculation", log=["turn"], by="touch", viewport=SMALL_PHONE)
    table.choose(selectFirst=True)
    table.tap_pile("h")
    table.tool("tip")
    table.pause()
    tap_twice(table, table.page.locator("#ask-dialog [value='']"), table.page.locator("body:not(:has(:modal))"))
    assert table.stored().entries == ["turn"]
