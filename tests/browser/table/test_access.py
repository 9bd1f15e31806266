"""Playing by keyboard and by ear, and axe on each state of the table."""

import pytest
from playwright.sync_api import expect
from time_machine import escape_hatch

from tests.support.accessibility import assert_accessible, violations
from tests.support.deals import calculation_deal, fan_deal, long_fan
from tests.support.table import Table

DEAL = fan_deal("9D 2C AC", "3D 6H 7S", "4D 5D 8S", "2H 6D TH", "7D 8D JH")
HIGHLIGHT = """() => {
    const sample = document.body.appendChild(document.createElement("i"));
    sample.style.color = "Highlight";
    return getComputedStyle(sample).color;
}"""


def test_piles_are_named_with_their_cards_and_each_move_is_announced(sit):
    table = sit(deal=DEAL)
    fan = table.page.get_by_role("button", name="Fan 2: 7 of spades, 6 of hearts, 3 of diamonds.")
    fan.dispatch_event("click")
    expect(table.heard()).to_have_text("7 of spades on 8 of spades.")
    table.page.get_by_role("button", name="Fan 1:").press("Enter")
    expect(table.heard()).to_have_text("ace of clubs up.")
    expect(table.page.get_by_role("button", name="The foundation of clubs: ace of clubs.")).to_be_visible()
    table.page.keyboard.press("u")
    expect(table.heard()).to_have_text("Undone: ace of clubs up.")


def test_cards_are_played_by_typing_them_in_either_language(sit):
    table = sit(deal=DEAL)
    table.page.keyboard.type("7sek10hu2Cth")
    assert table.stored().entries == ["t2-t3", "t1-f1", "t4-t5", "undo", "t1-f1", "t4-t5"]
    table.page.keyboard.type("uuu1c11h")
    assert [move.split("-")[0] for move in table.stored().entries[-2:]] == ["t1", "t5"]


def test_a_slowly_typed_card_is_no_redeal(sit):
    table = sit(deal=fan_deal("9D 2C AD", game="la-belle-lucie"), language="da")
    keys = table.page.context.new_cdp_session(table.page)
    for key, seconds in [("e", 0), ("r", 10)]:
        keys.send(
            "Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "timestamp": escape_hatch.time.time() + seconds}
        )
    assert table.stored().entries == ["t1-f2"]


def test_a_held_undo_key_stops_before_a_paid_undo(sit):
    table = sit("calculation", log=["turn", "undo", "turn", "h-w1", "turn", "h-w2"])
    for _repeat in range(4):
        table.page.keyboard.down("u")
    assert (table.stored().entries[6:], table.stored().helps) == (["undo"], 1)


def test_a_player_can_ask_where_a_card_is(sit):
    table = sit(deal=DEAL, language="da")
    keys = table.page.keyboard
    keys.type("/xx\n")
    expect(table.page.locator("#find-fault")).not_to_be_empty()
    table.page.fill("#find-card", "6♥")
    keys.press("Enter")
    expect(table.heard()).to_have_text("hjerter 6 ligger under spar 7: vifte 2.")
    assert table.marked("needed") == ["6H"]
    keys.type("3r")
    expect(table.note).to_have_text("3♦ ligger under 6♥, 7♠: vifte 2.")
    keys.type("/6h")
    table.page.get_by_role("button", name="Annuller").click()
    expect(table.page.locator("#find-dialog")).to_be_hidden()
    assert table.marked("needed") == ["3D"]


def test_single_keys_turn_give_a_tip_and_show_help_unless_they_are_turned_off(sit):
    table = sit(deal=calculation_deal("KH"))
    keys = table.page.keyboard
    keys.press("n")
    expect(table.heard()).to_have_text("Turned: king of hearts.")
    keys.press("h")
    expect(table.card("KH")).to_contain_class("lit")
    keys.press("?")
    expect(table.page.get_by_role("dialog", name="Keys")).to_be_visible()
    keys.press("Escape")
    table.choose(noShortcuts=True)
    keys.type("w1u")
    assert table.stored().entries == ["turn"]


def test_axe_finds_nothing_from_start_to_end(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto("/en/calculation/")
    assert_accessible(page)
    table = Table(page).start()
    table.choose(ranksLeft=True)
    table.tap("turn")
    assert_accessible(page)
    for dialog in ("tip", "game"):
        table.tool(dialog)
        assert_accessible(page)
        page.keyboard.press("Escape")
    table.menu("options")
    assert_accessible(page)
    page.keyboard.press("Escape")
    for key in "?/":
        page.keyboard.press(key)
        assert_accessible(page)
        page.keyboard.press("Escape")
    table.resign()
    expect(table.over()).to_contain_text("1st")
    assert_accessible(page)


def test_axe_finds_nothing_on_marked_cards_a_note_or_an_opened_pile(sit):
    deal, log = long_fan()
    table = sit(deal=deal, log=log, viewport={"width": 1280, "height": 800})
    table.choose(markLocked=True, fourColours=True, selectFirst=True)
    table.tap_pile("t1")
    expect(table.note).to_be_visible()
    assert_accessible(table.page)
    table.page.keyboard.press("o")
    expect(table.page.locator(".opened-pile")).to_be_visible()
    assert_accessible(table.page)


@pytest.mark.parametrize("felt", ["blue", "wine", "slate"])
def test_axe_finds_nothing_on_another_felt_with_a_tips_reason(sit, felt):
    table = sit(deal=calculation_deal(), log=["turn"], viewport={"width": 1280, "height": 800})
    table.choose(felt=felt, back="gold", leftHanded=True)
    table.tool("tip")
    expect(table.reason).to_be_visible()
    assert violations(table.page, within=".stage") == []


@pytest.mark.parametrize(
    "key",
    [
        {"key": "U", "code": "KeyU"},  # Caps Lock
        {"key": "Z", "code": "KeyZ", "modifiers": 2},  # Ctrl and Caps Lock
        {"key": "г", "code": "KeyU"},  # Russian
        {"key": "я", "code": "KeyZ", "modifiers": 2},
        {"key": "z", "code": "KeyW", "modifiers": 2},  # French
    ],
    ids=str,
)
def test_undo_works_with_caps_lock_and_on_other_layouts(sit, key):
    table = sit(deal=DEAL, log=["t1-f1"])
    table.page.context.new_cdp_session(table.page).send("Input.dispatchKeyEvent", {"type": "keyDown", **key})
    assert table.stored().entries == ["t1-f1", "undo"]


def test_a_card_is_typed_where_digits_need_shift(sit):
    table = sit(deal=DEAL)
    keyboard = table.page.context.new_cdp_session(table.page)
    for key, code in [("è", "Digit7"), ("s", "KeyS")]:
        keyboard.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": key, "code": code})
    assert table.stored().entries == ["t2-t3"]


def test_a_selected_pile_is_still_named_so_when_the_phone_is_turned(sit):
    table = sit(deal=DEAL, viewport={"width": 844, "height": 390})
    pile = table.page.locator("[data-pile=t2]")
    pile.press("Space")
    before = pile.element_handle()
    table.page.set_viewport_size({"width": 390, "height": 844})
    before.wait_for_element_state("hidden")
    expect(pile).to_have_attribute("aria-pressed", "true")


def test_forced_colours_mark_cards_in_the_players_own_highlight(sit):
    table = sit(deal=DEAL, forced_colors="active")
    table.page.locator("[data-pile=t2]").press("Space")
    highlight = table.page.evaluate(HIGHLIGHT)
    expect(table.card("8S")).to_have_css("outline-color", highlight)
    assert highlight in table.card("7S").evaluate("(card) => getComputedStyle(card).boxShadow")
