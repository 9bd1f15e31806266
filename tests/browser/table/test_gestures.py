"""What taps, holds and drags do."""

import re

from playwright.sync_api import expect
from time_machine import escape_hatch

from tests.support.deals import calculation_deal, fan_deal, in_order

# The A♣ uncovers the 2♣ and the 7♠ has its parent; the 5♥ locks its fan, and its parent is buried.
DEAL = fan_deal("9D 2C AC", "3D 6H 7S", "4D 5D 8S", "2H 6D 5H", "7D 8D AS")


def test_a_tapped_card_goes_up_or_else_on_its_parent(sit):
    table = sit(deal=DEAL, by="touch")
    table.tap_pile("t1")
    table.tap_pile("t2")
    assert table.stored().entries == ["t1-f1", "t2-t3"]
    table.assert_in_step()


def test_a_refusal_says_why_and_lights_the_card_that_is_needed(sit):
    table = sit(deal=DEAL, by="touch")
    table.tap_pile("t4")
    expect(table.note).to_have_text("5♥ goes only on 6♥.")
    assert table.marked("needed") == ["6H"]
    table.drag("t4", "f1")
    expect(table.note).to_have_text("A♥ must go up before 5♥.")
    box = table.card("9D").bounding_box()
    table.tap_at(box["x"] + 10, box["y"] + 5)
    expect(table.note).to_have_text("9♦ is covered. Only A♣ can move here.")
    assert table.stored().entries == []
    table.assert_in_step()


def test_a_double_tap_makes_one_move_and_does_not_zoom(sit):
    table = sit(deal=DEAL, by="touch", is_mobile=True)
    fingers, point, began = (
        table.page.context.new_cdp_session(table.page),
        table.centre("t1"),
        escape_hatch.time.time() - 0.2,
    )
    for offset, kind in [(0, "Start"), (0.04, "End"), (0.14, "Start"), (0.18, "End")]:
        touch = {"type": f"touch{kind}", "touchPoints": [point] * (kind == "Start"), "timestamp": began + offset}
        fingers.send("Input.dispatchTouchEvent", touch)
    table.pause()
    assert table.stored().entries == ["t1-f1"]
    assert table.page.evaluate("visualViewport.scale") == 1
    table.tap_pile("t1")
    assert table.stored().entries == ["t1-f1", "t1-f1"]


def test_dragging_by_finger_moves_the_card_and_not_the_page(sit):
    table = sit(deal=DEAL, by="touch", is_mobile=True)
    table.drag("t15", "t4")
    table.drag("t2", "t3")
    assert table.stored().entries == ["t2-t3"]
    assert table.page.evaluate("scrollY") == 0
    table.assert_in_step()


def test_a_pen_drags_a_card_with_its_targets_lit(sit):
    table = sit(deal=DEAL)
    pen = table.page.context.new_cdp_session(table.page)

    def send(kind, pile):
        event = {"type": kind, "button": "left", "buttons": 1, "clickCount": 1, "pointerType": "pen"}
        pen.send("Input.dispatchMouseEvent", event | table.centre(pile))

    send("mousePressed", "t2")
    send("mouseMoved", "t3")
    expect(table.card("8S")).to_contain_class("target")
    send("mouseReleased", "t3")
    assert table.stored().entries == ["t2-t3"]
    assert table.marked("target") == []


def test_a_card_that_a_key_moves_in_mid_drag_leaves_the_pointer(sit):
    table = sit(deal=DEAL, log=["t2-t3"])
    mouse = table.page.mouse
    mouse.move(**table.centre("t3"))
    mouse.down()
    mouse.move(**table.centre("t5"))
    table.page.keyboard.press("u")
    mouse.move(**table.centre("t4"))
    mouse.up()
    assert table.stored().entries == ["t2-t3", "undo"]
    table.assert_in_step()


def test_pointing_at_a_card_or_holding_it_lights_its_parent_and_moves_nothing(sit):
    table = sit(deal=DEAL, by="touch")
    table.page.mouse.move(**table.centre("t4"))
    expect(table.card("6H")).to_contain_class("needed")
    finger = table.page.context.new_cdp_session(table.page)
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [table.centre("t2")]})
    expect(table.card("8S")).to_contain_class("needed")
    table.page.wait_for_timeout(600)
    fingers = [table.centre("t2") | {"id": 0}, table.centre("t4") | {"id": 1}]
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    assert table.stored().entries == []


def test_an_interrupted_hold_leaves_nothing_lit(sit):
    table = sit(deal=DEAL, by="touch")
    finger = table.page.context.new_cdp_session(table.page)
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [table.centre("t2")]})
    expect(table.card("8S")).to_contain_class("needed")
    finger.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
    expect(table.card("8S")).not_to_contain_class("needed")


def test_tap_tap_undo_during_the_animations_ends_where_the_server_is(sit):
    table = sit(deal=DEAL, reduced_motion="no-preference")
    table.page.evaluate("() => { document.querySelector('.stage').style.setProperty('--glide', '5s') }")
    table.tap_pile("t1")
    table.tap_pile("t2")
    table.page.keyboard.press("u")
    table.tap_pile("t5")
    assert table.page.evaluate("document.getAnimations().length") > 0
    assert table.stored().entries == ["t1-f1", "t2-t3", "undo", "t5-f4"]
    table.assert_in_step()


def test_nothing_moves_for_a_player_who_prefers_reduced_motion(sit):
    table = sit(deal=DEAL)
    table.tap_pile("t1")
    table.tap_pile("t4")
    assert table.page.evaluate("document.getAnimations().length") == 0


def test_with_the_option_the_first_tap_selects_and_the_second_moves(sit):
    table = sit(deal=DEAL, by="touch")
    table.choose(selectFirst=True)
    table.tap_pile("t2")
    assert (table.marked("selected"), table.marked("target"), table.stored().entries) == (["7S"], ["8S"], [])
    table.tap_pile("t3")
    table.tap_pile("t1")
    table.tap_pile("t1")
    assert table.stored().entries == ["t2-t3", "t1-f1"]


def test_one_undo_takes_back_a_move_and_all_that_was_played_up_after_it_also_after_a_reload(sit):
    table = sit(deal=DEAL)
    table.choose(playUp=True)
    table.tap_pile("t2")
    assert table.stored().entries == ["t2-t3", "t1-f1", "t1-f1", "t5-f4"]
    table.page.reload()
    table.playing().tool("undo")
    assert table.stored().playthrough.standing == ()
    table.assert_in_step()


def test_options_change_the_cards_and_are_remembered(sit):
    table = sit(deal=DEAL)
    table.choose(markLocked=True, fourColours=True, hideClock=True, indexes="da")
    table.page.reload()
    table.playing()
    assert {"5H", "5D", "8D"} <= set(table.marked("locked"))
    assert "7S" not in table.marked("locked")
    colours = {table.card(f"9{suit}").evaluate("(card) => getComputedStyle(card).color") for suit in "CDHS"}
    assert len(colours) == 4
    expect(table.card("JS")).to_have_text("Kn")
    expect(table.page.locator("[data-status=time]")).to_be_hidden()


def test_when_only_playing_up_is_left_the_table_offers_to_finish_and_celebrates(sit):
    table = sit(deal=in_order(), reduced_motion="no-preference")
    table.offer("Play them all up").click()
    table.page.wait_for_function("() => document.getAnimations().filter((it) => !it.transitionProperty).length === 52")
    expect(table.over()).to_contain_text("Solved!")
    assert table.stored().status == "won"


def test_calculation_shows_what_each_foundation_needs_and_what_the_stock_holds(sit):
    table = sit(deal=calculation_deal("6H 6S"), log=["turn", "h-f3"])
    captions = table.page.eval_on_selector_all(".caption:not(.on-card)", "(all) => all.map((it) => it.dataset.text)")
    assert list(filter(None, captions)) == ["+1: 2", "+2: 4", "+3: 9", "+4: 8"]
    table.tap_pile("f3")
    expect(table.note).to_have_text("Still to come: 9 Q 2 5 8 J A 4 7 10 K")
    table.choose(ranksLeft=True)
    expect(table.page.locator(".tally")).to_have_accessible_name(re.compile("3 × ace.*3 × 6, 4 × 7"))
    expect(table.page.locator(".sequences > div").nth(3)).to_have_text(
        "+4 8 Q 3 7 J 2 6 10 A 5 9 K", use_inner_text=True
    )


def test_a_card_that_fits_two_foundations_asks_which(sit):
    table = sit(deal=calculation_deal("4H 6H"), log=["turn", "h-f2", "turn", "h-w1"], by="touch")
    table.tap_pile("w1")
    expect(table.note).to_have_text("Which foundation takes 6♥?")
    assert sorted(table.marked("target")) == ["3C", "4H"]
    table.tap_pile("f3")
    assert table.stored().entries[-1] == "w1-f3"


def test_a_waste_card_that_can_go_up_is_not_buried_unasked(sit):
    table = sit(deal=calculation_deal("2H KH"), log=["turn", "h-w1", "turn"], by="touch")
    table.tap_pile("w1")
    expect(table.note).to_contain_text("2♥ can go up")
    table.tap_pile("f1")
    table.tap_pile("stock")
    expect(table.note).to_have_text("Place K♥ before you turn the next card.")
    table.tap_pile("w1")
    assert table.stored().entries[-2:] == ["w1-f1", "h-w1"]
