"""The table's dialogs."""

from playwright.sync_api import expect

from tests.support.deals import fan_deal

DEAL = fan_deal("9D 2C AC", "3D 6H 7S")


def test_a_dialog_closed_by_a_tap_gives_the_focus_back_and_opens_again(sit):
    table = sit(deal=DEAL)
    for close in (lambda: table.page.get_by_role("button", name="Close").click(), lambda: table.tap_at(3, 3)):
        table.menu("options")
        expect(table.page.locator("#options-dialog:modal")).to_have_css("opacity", "1")
        close()
        expect(table.page.locator(".tools [data-opens=game]")).to_be_focused()
        expect(table.page.locator("#options-dialog")).to_be_hidden()


def test_a_new_deal_from_the_menu_has_the_focus(sit):
    table = sit(deal=DEAL)
    table.tool("game")
    expect(table.page.locator(":modal")).to_be_visible()
    with table.page.expect_navigation(url="**/?deal=*"):
        table.page.get_by_role("button", name="Easy", exact=True).click()
    assert table.page.locator(".pile:focus").count() == 1


def test_a_link_in_the_menu_leads_down_the_page(sit):
    table = sit(deal=DEAL, by="touch", viewport={"width": 360, "height": 560})
    table.tool("game")
    table.page.get_by_role("dialog").get_by_role("link", name="How to play").tap()
    table.pause()
    expect(table.page.locator("#guide")).to_be_in_viewport()
    expect(table.stage).not_to_be_in_viewport(ratio=0.1)


def test_only_an_option_that_changes_the_cards_draws_them_anew(sit):
    table = sit(deal=DEAL)
    card = table.page.query_selector(".cards .card")
    table.choose(hideClock=True, selectFirst=True, playUp=True)
    assert card.evaluate("(card) => card.isConnected")
    table.choose(fourColours=True)
    assert not card.evaluate("(card) => card.isConnected")
