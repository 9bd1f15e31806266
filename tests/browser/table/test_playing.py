"""Redo, restarting, dragging a run, the clock, sounds, and a Tip's reason."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.catalog import GAMES
from games.engine.moves import read_log
from games.models import Attempt
from tests.support.deals import calculation_deal, fan_deal, in_order
from tests.support.table import Table

DEAL = fan_deal("9D 2C AC", "3D 6H 7S", "4D 5D 8S", "7D 8D AS")
DESKTOP = {"width": 1280, "height": 800}
HIDE = """(hidden) => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
SKIP = """(ms) => {
    const now = Date.now, Before = Date;
    globalThis.Date = new Proxy(Before, { get: (_, name) => (name === "now" ? () => now() + ms : Before[name]) });
}"""
COUNT_TONES = """() => {
    window.tones = 0;
    const start = OscillatorNode.prototype.start;
    OscillatorNode.prototype.start = function (...when) { window.tones++; start.apply(this, when); };
}"""


def clock_deal(*tops):
    """Columns of five that end in these cards."""
    tops = [top.split() for top in tops]
    rest = iter(card for card in GAMES["grandfathers-clock"].dealt if not any(card in top for top in tops))
    return {"game": "grandfathers-clock", "fans": [[next(rest) for _ in range(5 - len(top))] + top for top in tops]}


def drag_from(table, card, target):
    box, mouse = table.card(card).bounding_box(), table.page.mouse
    mouse.move(box["x"] + box["width"] / 2, box["y"] + 5)
    mouse.down()
    mouse.move(**table.centre(target))
    mouse.up()


def test_redo_plays_each_undone_gesture_again_until_another_move_is_made(sit):
    table = sit(deal=DEAL)
    table.choose(playUp=True)
    table.tap_pile("t2")
    gesture = table.stored().entries
    assert len(gesture) == 4
    table.tool("undo")
    table.page.reload()
    table.playing().tool("redo")
    assert list(table.stored().playthrough.standing) == gesture
    table.page.keyboard.type("uyu")
    table.tap_pile("t1")
    expect(table.page.locator("[data-do=redo]")).to_be_disabled()


def test_a_turn_is_redone_and_then_the_cards_placing(sit):
    table = sit(deal=calculation_deal(), log=["turn", "h-w1", "undo", "undo"])
    for _step in range(2):
        table.page.keyboard.press("Control+Shift+Z")
        table.settled()
    assert table.stored().playthrough.standing == ("turn", "h-w1")


def test_a_daily_without_hidden_cards_restarts_for_free_and_stays_the_ranked_game(sit, dailies):
    table = sit(log=read_log(dailies["fan"].solution)[:5])
    table.menu("restart")
    table.answer()
    attempt = table.stored()
    assert (attempt.ranked, attempt.helps, attempt.moves, Attempt.objects.count()) == (True, 0, 0, 1)


def test_a_daily_with_hidden_cards_has_no_restart(sit):
    table = sit("trefoil")
    table.tool("game")
    expect(table.page.locator("#game-dialog [data-do=finish]")).to_be_visible()
    expect(table.page.locator("#game-dialog [data-do=restart]")).to_be_hidden()


def test_a_run_is_dragged_by_way_of_another_card_and_one_undo_takes_it_back(sit):
    table = sit(deal=clock_deal("5S 4H", "6S", "5H", "2C", "2D", "2S", "QC", "QH"))
    drag_from(table, "5S", "t2")
    assert (table.stored().entries, table.stored().moves) == (["t1-t3", "t1-t2", "t3-t2"], 3)
    table.assert_in_step()
    table.tool("undo")
    assert table.stored().playthrough.standing == ()


def test_a_drag_that_cannot_be_made_says_why(sit):
    table = sit(deal=clock_deal("5S 4H", "6S", "9H 8H 3C", "2C", "2D", "2S", "QC", "QH"))
    drag_from(table, "5S", "t2")
    expect(table.note).to_have_text("There is no room to move these 2 cards one by one.")
    drag_from(table, "5S", "t7")
    expect(table.note).to_contain_text("5♠ goes only on any 6")
    drag_from(table, "8H", "t7")
    expect(table.note).to_contain_text("8♥ is covered.")
    assert table.stored().entries == []
    table.assert_in_step()


def test_each_hour_shows_the_card_that_it_wants(sit):
    page = sit("grandfathers-clock").page
    expect(page.locator(".caption[data-text='1: J♥']")).to_have_count(1)
    expect(page.locator("[data-pile=f4]")).to_have_accessible_name(re.compile("Next here is ace of clubs"))


@pytest.mark.parametrize(("deal", "minutes"), [(DEAL, 1), (None, 11)], ids=["unranked", "ranked"])
def test_only_an_unranked_clock_stops_while_the_page_is_away(sit, deal, minutes):
    table = sit(deal=deal)
    table.page.route("**/api/v1/attempts/*", lambda route: route.abort())  # the server's clock has not skipped
    for away, ms in [(True, 60_000), (False, 600_000)]:
        table.page.evaluate(SKIP, ms)
        table.page.evaluate(HIDE, away)
    expect(table.page.locator("[data-status=time]")).to_have_text(re.compile(rf"^{minutes}:\d\d"))


def test_a_card_a_refusal_and_a_win_are_heard_unless_the_table_is_muted(sit):
    table = sit(deal=in_order())
    page = table.page
    page.evaluate(COUNT_TONES)
    with page.expect_response("**/sounds.js"):
        page.keyboard.press("Shift")
    page.evaluate("import('/static/games/table/sounds.js')")

    def tones_of(act):
        before = page.evaluate("tones")
        act()
        return page.evaluate("tones") - before

    assert tones_of(lambda: page.keyboard.type("as")) == 1
    assert tones_of(lambda: table.drag("t18", "t1")) == 2
    table.tool("sound")
    expect(page.locator("[data-do=sound]")).to_have_attribute("aria-pressed", "false")
    assert tones_of(lambda: table.tool("undo")) == 0
    table.tool("sound")
    assert tones_of(lambda: (table.offer("Play them all up").click(), table.over())) >= 4


def test_a_tips_reason_stands_by_its_card_hides_neither_end_of_the_move_and_closes(sit):
    table = sit(viewport={"width": 360, "height": 560})
    table.tool("tip")
    table.answer()
    expect(table.reason).to_be_visible()
    reason = table.reason.bounding_box()

    def gap_to(mark):
        card = table.page.locator(mark).bounding_box()
        sides = [("x", "width"), ("y", "height")]
        return max(max(card[at] - reason[at] - reason[size], reason[at] - card[at] - card[size]) for at, size in sides)

    assert 0 <= gap_to(".lit") <= 12
    assert gap_to(".goal") >= 0
    table.reason.get_by_role("button", name="Close").click()
    expect(table.reason).to_be_hidden()
    assert table.stored().entries == []


@pytest.mark.parametrize("left_handed", [False, True])
def test_calculations_stock_lies_under_the_thumb(sit, left_handed):
    table = sit("calculation", by="touch")
    table.choose(leftHanded=left_handed)
    for width, height in [(360, 560), (844, 390), (1024, 768)]:
        table.page.set_viewport_size({"width": width, "height": height})
        table.pause()
        stock, felt = table.centre("stock"), table.page.locator(".felt").bounding_box()
        across = stock["x"] / felt["width"]
        assert (1 - across if left_handed else across) > 0.8
        assert stock["y"] - felt["y"] > 0.75 * felt["height"]


def test_real_fans_are_tapped_and_dragged_and_a_covered_card_is_told_from_the_top_one(sit):
    table = sit(deal=DEAL, viewport=DESKTOP)
    expect(table.page.locator(".table.fanned[data-deck=classic]")).to_be_visible()
    table.card("6H").locator(".index").first.click(force=True)
    expect(table.note).to_contain_text("6♥ is covered.")
    table.tap_pile("t1")
    table.drag("t2", "t3")
    assert table.stored().entries == ["t1-f1", "t2-t3"]
    table.assert_in_step()


def test_the_classic_deck_has_every_pip_and_twelve_different_courts(sit):
    page = sit(viewport=DESKTOP).page
    art = page.evaluate(
        """async () => {
            const { default: art } = await import("/static/games/table/decks/classic.js");
            const pack = [..."A23456789TJQK"].flatMap((rank) => [..."CDHS"].map((suit) => rank + suit));
            return Object.fromEntries(pack.map((card) => [card, art(card).shapes]));
        }"""
    )
    assert [art[f"{rank}H"].count("<path") for rank in "A23456789T"] == list(range(1, 11))
    figures = {re.sub(r"<path transform[^>]*>", "", shapes) for card, shapes in art.items() if card[0] in "JQK"}
    assert len(figures) == 12


def test_the_side_board_closes_for_good_and_opens_from_the_menu(sit):
    table = sit(viewport=DESKTOP)
    board = table.page.locator("#board")
    table.page.get_by_role("button", name="Close the leaderboard").click()
    table.page.reload()
    table.playing()
    expect(board).to_be_hidden()
    assert table.stage.bounding_box()["width"] == DESKTOP["width"]
    table.tool("game")
    table.page.get_by_role("dialog").get_by_role("link", name="Leaderboard").click()
    expect(board).to_be_visible()


def test_a_finished_practice_game_outlasts_a_reload_and_its_review(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto("/en/fan/?deal=12")
    table = Table(page).start()
    table.resign()
    table.over()
    page.reload()
    for way_back in (page.go_back, page.get_by_role("link", name="Back to the table").click):
        table.over().get_by_role("link", name="See where it slipped").click()
        page.wait_for_url("**/review/**")
        way_back()
        expect(table.over()).to_contain_text("Practice deal 12")


def test_a_practice_game_goes_on_after_a_reload_on_which_the_api_fails(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto("/en/calculation/?deal=12")
    piles = Table(page).start().play(["turn", "h-w1"]).settled().piles()
    page.route("**/api/**", lambda route: route.abort())
    for address in (page.url, "/en/calculation/?deal=12"):
        page.goto(address)
        assert Table(page).playing().piles() == piles
