"""The review, and with it the viewer that replays use."""

import re

import pytest
from playwright.sync_api import expect

from benchmarks.solvers.referee import referee
from games.engine.catalog import practice_deal
from games.engine.playthrough import replay
from games.engine.rules.calculation import FOUNDATIONS
from games.models import Attempt
from games.solvers.catalog import solver_for
from tests.support.accessibility import assert_accessible
from tests.support.browser import hand_over
from tests.support.playing import Visitor
from tests.support.recorded import RECORDED, recorded_game
from tests.support.table import Table

FAN, WIN = recorded_game("fan")
# The tenth entry lays 10♦ on the J♦, which still has to move.
LOSS = [*WIN[:9], "t8-t16", "t2-t12", "t7-f2"]
# The last queen is built on her king, though she could go up.
DETOUR = [*WIN[:66], "t15-t17", "t17-f4", *WIN[67:]]


@pytest.fixture
def review_of(new_page):
    """Plays the recorded game's deal to its end through the API, and opens its review in the same guest's browser."""

    def opened(game, log, **options):
        visitor, page = Visitor(), new_page(**options)
        attempt = visitor.play(visitor.start(game, "practice", number=RECORDED[game]["number"]), *log)
        hand_over(visitor, page).goto(f"/review/{attempt['id']}/")
        return page

    return opened


def button(page, name):
    return page.get_by_role("button", name=name)


def expect_caption(page, text):
    expect(page.locator(".track-caption")).to_contain_text(text)


def test_a_player_who_loses_the_fan_on_purpose_is_shown_the_very_move_and_tries_again(new_page):
    page = new_page(reduced_motion="reduce")
    page.goto(f"/en/fan/?deal={RECORDED['fan']['number']}")
    table = Table(page).start()
    table.play(LOSS)
    table.resign()
    page.get_by_role("link", name="See where it slipped").click()

    expect(page.locator(".review-verdict")).to_contain_text("The game was lost at move 8: 10♦ on J♦. Better: ")
    expect_caption(page, "Move 8: 10♦ on J♦")
    expect(page.locator(".card.lit")).to_have_attribute("data-card", "TD")
    expect(page.locator(".card.goal")).to_have_attribute("data-card", "JD")
    assert_accessible(page)

    button(page, "Show a better way").click()
    expect_caption(page, "A better way: ")
    page.get_by_role("slider").press("End")
    expect_caption(page, "The end: 52 cards up")

    button(page, "Try again from here").click()
    page.wait_for_url(re.compile(r"/en/fan/\?"))
    assert Attempt.objects.get(status="playing").playthrough.position == replay(FAN, WIN[:9]).position
    table.playing().tap(WIN[9])
    table.settled()
    assert Attempt.objects.get(status="playing").playthrough.position == replay(FAN, WIN[:10]).position


def test_a_win_shows_its_needless_build_and_is_stepped_through_by_buttons_keys_slider_and_play(review_of):
    page = review_of("fan", DETOUR)
    expect(page.locator(".review-verdict")).to_contain_text("Solved in 63 moves. It can be done in 62.")
    expect(page.get_by_role("heading", name="Where the moves went")).to_be_visible()
    expect_caption(page, "Move 61: Q♠ on K♠")
    expect(button(page, "Move 61 · 1 move extra")).to_have_attribute("aria-current", "step")
    expect(page.locator(".review-par")).to_contain_text("62")
    page.get_by_role("slider").fill("0")
    button(page, "Step forward").click()
    page.keyboard.press("ArrowRight")
    expect_caption(page, "Move 3:")
    button(page, "Step back").click()
    expect_caption(page, "Move 2:")
    page.get_by_role("slider").fill("68")
    button(page, "Play the moves").click()
    expect_caption(page, "The end: 52 cards up")
    expect(button(page, "Play the moves")).to_have_attribute("aria-pressed", "false")
    expect(button(page, "Try again from here")).to_be_disabled()


def test_a_win_of_calculation_is_shown_the_shorter_way_through_the_stock_and_tips_plan(review_of):
    deal, _log = recorded_game("calculation")
    win = solver_for("calculation").prove(deal).moves
    # Tip's own win, but a card that could go straight up first waits on a pile.
    at = max(at for at, move in enumerate(win) if move.startswith("h-f") and win[at:].count("turn") > 2)
    page = review_of("calculation", [*win[:at], "h-w1", f"w1-{win[at][2:]}", *win[at + 1 :]])
    expect(page.locator(".review-remark")).to_contain_text("can go straight up. That saves 1 move.")
    plan = solver_for("calculation").tip(replay(deal, win[:at]).sight()).plan
    for name in FOUNDATIONS:
        expect(page.locator(f".card.for-{name}")).to_have_count(list(plan.values()).count(name))
    button(page, "Show the shorter way").click()
    page.get_by_role("slider").press("End")
    expect_caption(page, "The end: 52 cards up")


def test_a_game_lost_by_luck_says_so_and_is_tried_again_from_before_its_last_card_went_up(new_page):
    visitor, deal = Visitor(), practice_deal("trefoil", 2)
    log = referee(deal).moves
    attempt = visitor.play(visitor.start("trefoil", "practice", number=2), *log, "resign")
    page = hand_over(visitor, new_page())
    page.goto(f"/review/{attempt['id']}/")
    expect(page.locator(".review-verdict")).to_contain_text("It was bad luck")
    expect_caption(page, "Redeal")
    button(page, "Try again from move").click()
    page.wait_for_url(re.compile(r"/en/trefoil/\?"))
    again = Attempt.objects.get(status="playing").playthrough
    assert len(again.legal_moves()) > 1
    assert again.position.cards_up < replay(deal, log).position.cards_up


def test_on_a_small_phone_the_controls_cover_no_card_and_stepping_shows_both(review_of):
    page = review_of("fan", WIN, viewport={"width": 360, "height": 560})
    expect(page.locator(".track .card")).to_have_count(52)
    table, controls = (page.locator(part).bounding_box() for part in (".track-table", ".track-deck"))
    assert table["y"] + table["height"] <= controls["y"] + 1
    page.get_by_role("slider").fill("3")
    expect(page.locator(".track")).to_be_in_viewport(ratio=0.99)


def test_moves_are_numbered_as_the_score_counts_them(review_of):
    page = review_of("calculation", ["turn", "h-w1", "undo", "h-w2", "turn", "h-w2", "resign"])
    for place, caption in enumerate(["^Turn a card", "^Move 1: ", "^Undo", "^Move 1: ", "^Turn a card", "^Move 2: "]):
        page.get_by_role("slider").fill(str(place))
        expect_caption(page, re.compile(caption))


def test_with_hidden_cards_the_chance_is_plotted_and_a_hasty_redeal_is_a_bad_move(review_of):
    page = review_of("trefoil", ["redeal", "redeal", "resign"], locale="da", viewport={"width": 1280, "height": 800})
    chart = page.locator(".review-chances svg")
    expect(chart).to_have_attribute("aria-label", re.compile(r"Chancen for at vinde var \d+\s% fra start"))
    assert len(chart.locator(".line").get_attribute("points").split()) == 3
    button(page, "I starten · Kunne være bedre").first.click()
    expect_caption(page, "Læg om")
    button(page, "Vis en bedre vej").click()
    expect_caption(page, "En bedre vej: ")
    assert_accessible(page)
    button(page, "Tilbage til mit spil").click()
    expect_caption(page, "Læg om")


def test_a_review_that_is_not_ready_is_waited_for(review_of):
    page = review_of("fan", [*LOSS, "resign"])
    page.route("**/api/v1/attempts/*/review", lambda route: route.fulfill(status=503, headers={"Retry-After": "0"}))
    page.reload()
    expect(page.locator(".review-verdict")).to_contain_text("Waiting for your turn")
    page.unroute("**/api/v1/attempts/*/review")
    expect(page.locator(".review-verdict")).to_contain_text("lost at move 8")


def test_findings_that_do_not_arrive_can_be_asked_for_again(review_of):
    page = review_of("fan", [*LOSS, "resign"])
    expect(page.locator(".review-verdict")).to_contain_text("lost at move 8")
    page.route("**/api/v1/attempts/*/review", lambda route: route.abort(), times=1)
    page.reload()
    expect(page.locator(".review-verdict")).to_contain_text("could not be reached")
    button(page, "Ask for the review again").click()
    expect(page.locator(".review-verdict")).to_contain_text("lost at move 8")
