"""Input that comes quicker than the frames."""

import pytest
from playwright.sync_api import expect

from tests.support.deals import fan_deal

DEAL = fan_deal("9D 2C AC", "3D 6H 7S", "4D 5D 8S")
# All in one task, so that no frame comes between the presses.
AT_ONCE = "(presses) => presses.forEach((press) => document.querySelector(press).click())"
CLICK_AND_STIR = """({ x, y }) => {
    const [pile, mouse] = [document.elementFromPoint(x, y), { clientX: x, clientY: y, pointerType: "mouse" }];
    pile.click();
    pile.dispatchEvent(new PointerEvent("pointermove", { ...mouse, bubbles: true }));
}"""
CLICK_AND_READ = """(id) => {
    document.querySelector("[data-pile=t2]").click();
    return JSON.parse(localStorage.getItem(`kabale:game:${id}`));
}"""
UNDO = "[data-do=undo]"


def pile(name):
    return f"[data-pile={name}]"


@pytest.fixture
def table(sit):
    return sit(deal=DEAL, reduced_motion="no-preference")


def test_a_move_is_stored_in_the_task_that_makes_it(table):
    kept = table.page.evaluate(CLICK_AND_READ, table.attempt["id"])
    assert (kept["pending"], sorted(kept)) == (["t2-t3"], ["attempt", "clock", "followers", "pending", "swept"])


@pytest.mark.parametrize(
    ("presses", "entries"),
    [
        ([pile("t1"), pile("t1"), pile("t2")], ["t1-f1", "t1-f1", "t2-t3"]),
        ([pile("t1"), pile("t2"), UNDO], ["t1-f1", "t2-t3", "undo"]),
        ([pile("t2"), UNDO, pile("t2")], ["t2-t3", "undo", "t2-t3"]),
    ],
)
def test_presses_within_one_frame_each_meet_the_true_table(table, presses, entries):
    table.page.evaluate(AT_ONCE, presses)
    assert table.stored().entries == entries
    table.assert_in_step()


def test_a_drag_begun_right_after_a_move_keeps_its_card_and_its_targets(table):
    mouse, (start, end) = table.page.mouse, map(table.centre, ["t2", "t3"])
    table.tap_pile("t1")
    mouse.move(**start)
    mouse.down()
    mouse.move(**end)
    table.settled().pause()
    assert (table.marked("lifted"), table.marked("target")) == (["7S"], ["8S"])
    mouse.up()
    assert table.stored().entries == ["t1-f1", "t2-t3"]
    assert table.marked("lifted") == []


@pytest.mark.parametrize("target", ["t2", "t3"])
def test_a_held_card_that_is_played_or_put_back_leaves_nothing_lit(sit, target):
    table = sit(deal=DEAL, by="touch", reduced_motion="no-preference")
    finger = table.page.context.new_cdp_session(table.page)
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [table.centre("t2")]})
    expect(table.card("8S")).to_contain_class("needed")
    start, end = table.centre("t2"), table.centre(target)
    for kind, points in [("Move", [start | {"y": start["y"] + 60}]), ("Move", [end]), ("End", [])]:
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    expect(table.page.locator(".cards :is(.needed, .target, .lifted)")).to_have_count(0)
    assert table.stored().entries == ["t2-t3"] * (target == "t3")


def test_a_mouse_that_stirs_as_its_card_leaves_lights_what_the_next_card_needs(sit):
    table = sit(deal=fan_deal("9D 2C AC", "3D 6H 7S", "4D 5D 8S", "2H 6D 7H"), reduced_motion="no-preference")
    table.page.evaluate(CLICK_AND_STIR, table.centre("t2"))
    table.settled().pause()
    assert table.marked("needed") == ["7H"]
