"""Practice that waits for no server, and what an app on a phone needs."""

import pytest
from playwright.sync_api import expect

from games.engine.catalog import practice_deal
from games.engine.playthrough import replay
from games.models import Attempt
from tests.support.deals import in_order
from tests.support.table import Table

IOS = "Object.defineProperty(navigator, 'standalone', { value: %s });"
OFFER_TO_INSTALL = (
    "dispatchEvent(Object.assign(new Event('beforeinstallprompt'), { prompt() { window.prompted = true; } }))"
)


@pytest.mark.parametrize(
    ("game", "log"),
    [
        ("calculation", ["turn", "h-w1", "turn", "undo", "turn"]),
        ("la-belle-lucie", ["redeal", "redeal", "undo"]),
        ("trefoil", ["redeal"]),
    ],
)
def test_practice_shows_hidden_cards_as_the_engine_does_without_asking_the_server(new_page, game, log):
    page = new_page(reduced_motion="reduce")
    page.goto(f"/en/{game}/?deal=12")
    table = Table(page).start()
    page.route("**/api/**", lambda route: route.abort())
    table.play(log)
    assert table.piles() == replay(practice_deal(game, 12), log).position.to_json()["piles"]
    page.unroute("**/api/**")
    table.resign()
    table.over()
    assert Attempt.objects.get().entries == [*log, "resign"]


def test_the_small_board_is_sent_nothing_while_it_is_out_of_sight(new_page):
    page, sockets = new_page(), []
    page.on("websocket", lambda socket: sockets.append(socket))
    page.goto("/en/fan/")
    Table(page).start()
    assert sockets == []
    page.locator(".live-board").scroll_into_view_if_needed()
    expect(page.locator(".live-board tbody tr")).to_have_count(3)
    with sockets[0].expect_event("close"):
        page.evaluate("scrollTo(0, 0)")


@pytest.mark.parametrize("is_ios", [False, True])
def test_the_offer_to_install_comes_once_after_the_second_win(sit, is_ios):
    table, offers = sit(deal=in_order(), by="touch"), []
    page = table.page
    page.evaluate(f"() => {{ {IOS % 'false' if is_ios else OFFER_TO_INSTALL} }}")
    for wins in (1, 2, 3):
        table.press(table.offer("Play them all up"))
        table.over()
        page.wait_for_function("(wins) => localStorage['kabale:wins'] === String(wins)", arg=wins)
        offers.append(page.locator(".install").all_inner_texts())
        if offers[-1]:
            page.locator(".install button").first.click()
        table.press(table.over().get_by_role("button", name="Play again"))
        table.playing().pause()
    assert [len(offer) for offer in offers] == [0, 1, 0]
    assert ("Add to Home Screen" in offers[1][0], page.evaluate("window.prompted ?? false")) == (is_ios, not is_ios)


def test_on_the_ios_home_screen_a_download_goes_to_the_share_sheet_and_the_page_stays(sit):
    page = sit().page
    page.goto("/privacy/")
    page.evaluate(
        f"() => {{ {IOS % 'true'} navigator.share = async ({{ files }}) => (window.saved = await files[0].text()); }}"
    )
    page.get_by_role("link", name="Download my data").click()
    page.get_by_role("button", name="Save the file").click()
    assert '"withheld"' in page.wait_for_function("() => window.saved").json_value()
    expect(page).to_have_url("/privacy/")


def test_a_socket_that_is_refused_for_good_is_not_tried_again(sit):
    ending = """() => import("/static/site/socket.js").then(({ watch }) =>
        new Promise((resolve) => watch("/ws/leagues/00000000-0000-0000-0000-000000000000", () => {}, resolve)))"""
    assert sit().page.evaluate(ending) == "gone"
