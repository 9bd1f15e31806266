from datetime import timedelta

import time_machine
from playwright.sync_api import expect

from kabale.days import today
from tests.support.playing import Visitor, make_daily
from tests.support.social import make_league
from tests.support.table import DOUBLE_TAP_MS

SHARE_SHEET = "navigator.share = async (shared) => { window.shared = shared.text }"
NO_SHARE_SHEET = "delete Navigator.prototype.share"
NO_CLIPBOARD = "delete Navigator.prototype.clipboard"


def share(page):
    page.wait_for_timeout(DOUBLE_TAP_MS)
    page.get_by_role("button", name="Share : ").click()


def test_a_profile_before_its_first_game_and_with_a_trend(page_of, look_over):
    ada = Visitor().sign_up("Ada")
    page = page_of(ada, "/players/Ada/")
    look_over(page)
    for days_ago in (4, 3, 2):
        daily = make_daily("fan", today() - timedelta(days=days_ago), par=50 + days_ago**2)
        with time_machine.travel(daily.closes_at - timedelta(hours=5)):
            ada.win(daily)
    ada.play(ada.start("trefoil"), "resign")
    page.reload()
    expect(page.get_by_role("img", name="The last 3 wins")).to_be_visible()
    page.get_by_text("The wins as a table").click()
    look_over(page)


def test_a_result_goes_to_the_share_sheet_and_its_link_leads_to_the_deal(page_of, look_over, dailies):
    ada = Visitor().sign_up("Ada")
    ada.win(dailies["fan"])
    page = page_of(ada, "/my-games/")
    page.evaluate(f"() => {{ {SHARE_SHEET} }}")
    share(page)
    deal, result, link = page.wait_for_function("() => window.shared").json_value().splitlines()
    assert (deal, result) == ("Kabale · 10 March · The Fan", f"Perfect · {dailies['fan'].par} moves")
    expect(page.get_by_role("dialog")).to_have_count(0)
    reader = page_of(Visitor(), link)
    assert reader.locator(".shared-result img").evaluate("(card) => card.naturalWidth") == 1200
    expect(reader.get_by_role("link", name="Play the same deal")).to_be_visible()
    look_over(reader)


def test_without_a_share_sheet_it_goes_to_the_clipboard_and_without_that_it_is_shown(page_of, look_over, dailies):
    ada = Visitor().sign_up("Ada")
    ada.win(dailies["fan"])
    page = page_of(ada, "/my-games/", permissions=["clipboard-read", "clipboard-write"])
    page.evaluate(NO_SHARE_SHEET)
    share(page)
    expect(page.get_by_role("dialog")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == page.get_by_label("Text to share").input_value()
    page.keyboard.press("Escape")

    page.evaluate(NO_CLIPBOARD)
    share(page)
    expect(page.get_by_role("dialog")).to_contain_text("Copy this, and send it.")
    look_over(page)
    page.get_by_role("button", name="Copy").click()
    expect(page.get_by_role("dialog")).to_contain_text("Copied")
    page.get_by_role("button", name="Close").click()

    page.context.set_offline(True)
    share(page)
    expect(page.get_by_role("dialog")).to_contain_text("No connection")


def test_an_invitation_is_shared_with_a_line_about_it(page_of):
    owner = Visitor().sign_up()
    league = make_league(owner, name="Tom & <Jerry>")
    page = page_of(owner, f"/leagues/{league['id']}/members/")
    page.evaluate(f"() => {{ {SHARE_SHEET} }}")
    page.get_by_role("button", name="Share").click()
    text, link = page.evaluate("shared").splitlines()
    assert text == "Play the daily patience with us in Tom & <Jerry>!"
    assert link.endswith(f"/leagues/join/{league['invite']}/")
