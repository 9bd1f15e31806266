"""The whole table fits the screen, can be read, and can be hit with a finger."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from games.engine.catalog import GAMES
from games.engine.moves import read_log
from leaderboards.leagues.models import League
from tests.support.browser import hand_over
from tests.support.deals import calculation_deal, fan_deal, long_fan
from tests.support.playing import PASSWORD, Visitor, won_yesterday
from tests.support.table import Table

LEAST_TYPE = {(360, 560): 16, (390, 844): 16, (844, 390): 16, (768, 1024): 24, (1280, 800): 16}
LOWEST = {(640, 310): 16, (560, 360): 16}

FAULTS = Path(__file__).with_name("faults_of_fit.js").read_text()
NARROWEST_CARD = """async () => {
    for (let frames = 0; frames < 3; frames++) await new Promise(requestAnimationFrame);
    return Math.min(...[...document.querySelectorAll(".cards .card")].map((card) => card.offsetWidth || Infinity));
}"""


def assert_fits_everywhere(page, deck=None):
    for (width, height), least_type in (LOWEST | LEAST_TYPE).items():
        page.set_viewport_size({"width": width, "height": height})
        expect(page.locator(".table")).to_have_attribute(
            "data-deck", deck or ("classic" if height > 500 and width > 700 else "large")
        )
        assert page.evaluate(FAULTS, least_type) == [], f"at {width}×{height}"


# The languages differ in the tools, so English is tried on the games with a redeal and with a stock.
@pytest.mark.parametrize(
    ("game", "language"), [*((game, "da") for game in GAMES), ("la-belle-lucie", "en"), ("calculation", "en")]
)
def test_the_start_the_table_and_the_end_fit_every_screen(new_page, dailies, game, language):
    page = new_page(reduced_motion="reduce")
    page.goto(f"/{language}/{game}/")
    assert_fits_everywhere(page)
    table = Table(page).start().play(read_log(dailies[game].solution)[:7])
    assert_fits_everywhere(page)
    assert table.marked("put-away") == []
    table.resign()
    expect(table.over().locator(".rank")).to_contain_text("1")
    assert_fits_everywhere(page)


@pytest.mark.parametrize(
    ("game", "options"),
    [
        ("fan", {"deck": "large"}),
        ("trefoil", {"deck": "classic"}),
        ("calculation", {"deck": "classic", "leftHanded": True, "ranksLeft": True}),
        ("grandfathers-clock", {"deck": "large"}),
    ],
)
def test_each_deck_and_the_left_handed_table_fit_every_screen(sit, dailies, game, options):
    table = sit(game, log=read_log(dailies[game].solution)[:20], language="da", by="touch")
    table.choose(deck="classic")  # so that the phone's own deck is chosen too
    table.choose(**options)
    assert_fits_everywhere(table.page, options["deck"])


def test_the_longest_name_stays_in_the_status_line(sit):
    table = sit("grandfathers-clock")
    table.guest.tip(table.attempt)
    table.page.reload()
    expect(table.playing().page.locator("[data-status=helps]")).to_have_text("1")
    assert_fits_everywhere(table.page)


def test_a_regulars_result_fits_every_screen(new_page, dailies):
    ada, page = Visitor().sign_up("Ada"), new_page(reduced_motion="reduce")
    won_yesterday(ada)
    ada.post("/leagues", {"name": "Kontoret på anden sal til venstre"})
    League.objects.update(games="")
    ada.tip(ada.start("fan"))
    ada.win(dailies["fan"])
    hand_over(ada, page).goto("/da/viften/")
    expect(Table(page).over()).to_contain_text("I går")
    assert_fits_everywhere(page)
    page.goto("/da/trekloeveret/")
    assert_fits_everywhere(page)


def test_the_notice_after_signing_up_leaves_the_buttons_on_the_screen(new_page, settings):
    settings.EMAIL_HOST, settings.KABALE_SITE_URL = "localhost", "http://localhost"
    page = new_page(viewport={"width": 360, "height": 560})
    page.goto("/accounts/signup/?next=/en/fan/")
    for field, text in {
        "username": "Søren",
        "email": "s@example.org",
        "password1": PASSWORD,
        "password2": PASSWORD,
    }.items():
        page.fill(f"[name={field}]", text)
    page.keyboard.press("Enter")
    expect(page.locator(".site-messages")).to_be_visible()
    expect(page.locator(".tools")).to_be_in_viewport(ratio=1)


def test_a_fan_of_15_folds_its_run_and_opens_on_a_tap(sit):
    deal, log = long_fan()
    table = sit(deal=deal, log=log, by="touch")
    assert_fits_everywhere(table.page)
    table.page.set_viewport_size({"width": 360, "height": 560})
    expect(table.card("KS")).to_have_class("card covered folded")
    assert sorted(table.marked("put-away")) == sorted(f"{rank}S" for rank in "23456789TJQ")
    box = table.card("KS").bounding_box()
    table.tap_at(box["x"] + 10, box["y"] + 5)
    expect(table.page.locator(".opened-pile .card:visible")).to_have_count(15)


def test_a_waste_of_48_shows_its_top_and_opens_on_a_tap(sit):
    table = sit(deal=calculation_deal(), log=["turn", "h-w1"] * 48, by="touch")
    assert_fits_everywhere(table.page)
    table.page.set_viewport_size({"width": 360, "height": 560})
    table.pause()
    band = table.page.locator(".band:visible")
    expect(band).to_have_text(f"+{len(table.marked('put-away'))}")
    box = band.bounding_box()
    table.tap_at(box["x"] + 20, box["y"] + 20)
    expect(table.page.locator(".opened-pile .card:visible")).to_have_count(48)
    for part in ("h2", "button"):
        expect(table.page.locator(f".opened-pile {part}")).to_be_in_viewport(ratio=1)


def test_a_foundation_paints_few_of_its_cards_but_always_its_top_and_all_for_the_win(sit, dailies):
    *log, last = read_log(dailies["fan"].solution)
    table = sit(log=log)
    assert len(table.marked("buried")) == 51 - 4 * 5
    for _undo in range(6):
        table.tap("undo")
    for cards in table.settled().piles().values():
        for card in cards[-2:]:
            expect(table.card(card)).to_be_visible()
    table.play([*log[-6:], last]).over()
    expect(table.page.locator(".cards .card:visible")).to_have_count(52)


@pytest.mark.parametrize("game", GAMES)
def test_large_cards_are_larger_on_every_screen(sit, game):
    table = sit(game)

    def widths():
        for width, height in LEAST_TYPE:
            table.page.set_viewport_size({"width": width, "height": height})
            yield table.page.evaluate(NARROWEST_CARD)

    before = list(widths())
    table.choose(largeCards=True)
    assert [
        round(large / normal, 2) for normal, large in zip(before, widths(), strict=True) if large < 1.2 * normal
    ] == []


def test_large_cards_are_larger_and_the_table_scrolls_under_its_buttons(sit):
    table = sit(viewport={"width": 360, "height": 560})
    card = table.page.locator(".cards .card").first
    before = card.bounding_box()["width"]
    table.choose(largeCards=True)
    assert card.bounding_box()["width"] > 1.4 * before
    expect(table.page.locator(".felt.scrolls")).to_be_visible()
    expect(table.page.locator("[data-do=undo]")).to_be_in_viewport()


@pytest.mark.parametrize(
    ("game", "place", "scrolls"),
    [
        ("fan", "[data-room=t1]", True),
        ("fan", "[data-pile=f1]", True),
        ("fan", "[data-pile=t1]", False),
        ("flower-garden", "[data-pile=b1]", True),
    ],
)
def test_a_finger_scrolls_large_cards_from_anywhere_but_a_card_to_drag(sit, game, place, scrolls):
    table = sit(game, viewport={"width": 360, "height": 560}, by="touch")
    table.choose(largeCards=True)
    table.page.locator(place).evaluate("(it) => it.closest('.felt').scrollTo(0, it.getBoundingClientRect().y - 250)")
    top = table.page.locator(".felt").evaluate("(felt) => felt.scrollTop")
    box, fingers = table.page.locator(place).bounding_box(), table.page.context.new_cdp_session(table.page)
    path = [[{"x": box["x"] + 20, "y": box["y"] + 35 - step}] for step in range(0, 70, 10)]
    for kind, points in [("Start", path[0]), *(("Move", points) for points in path[1:]), ("End", [])]:
        fingers.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    table.pause()
    assert (table.page.locator(".felt").evaluate("(felt) => felt.scrollTop") > top) == scrolls


def test_large_cards_scroll_to_a_card_that_is_asked_for_and_to_tips(sit):
    table = sit(deal=fan_deal("9D 2C AC"), viewport={"width": 360, "height": 560})
    table.choose(largeCards=True)
    last = table.piles()["t18"][-1]
    expect(table.card(last)).not_to_be_in_viewport()
    table.page.keyboard.type(f"/{last}\n")
    expect(table.card(last)).to_be_in_viewport(ratio=1)
    table.tool("tip")
    expect(table.page.locator(".card.lit")).to_be_in_viewport(ratio=1)


def test_four_cards_left_of_a_rank_show_as_four_dots_on_one_line(sit):
    table = sit(deal=calculation_deal())
    table.choose(ranksLeft=True)
    dots = table.page.locator(".tally [data-dots='••••']").first
    height, line = dots.evaluate("(it) => ['height', 'fontSize'].map((of) => getComputedStyle(it, '::after')[of])")
    assert float(height[:-2]) < 1.5 * float(line[:-2])


def test_a_rank_of_two_letters_stays_on_one_line_in_the_tally(sit):
    table = sit(deal=calculation_deal(), language="da")
    table.choose(ranksLeft=True)
    lines = """(it) => {
        const text = new Range();
        text.selectNode(it.firstChild);
        return text.getClientRects().length;
    }"""
    assert table.page.locator(".tally span", has_text="Kn").evaluate(lines) == 1


def test_the_end_key_reaches_the_foot_of_the_guide(new_page):
    page = new_page(viewport={"width": 360, "height": 560})
    page.goto("/en/calculation/")
    page.keyboard.press("End")
    expect(page.locator(".site-footer")).to_be_in_viewport(ratio=0.99)
