"""A Tip that takes its time."""

from playwright.sync_api import expect

from games.models import Attempt
from tests.support.deals import fan_deal

DEAL = fan_deal("9D 2C AC", "3D 6H 7S", "4D 5D 8S", "7D 8D AS")
TIP = "**/tip"


def busy(route):
    route.fulfill(status=503, headers={"Retry-After": "0"})


def test_a_tip_is_waited_for_and_charged_once_though_its_answer_was_lost(sit):
    table = sit(deal=DEAL)
    table.page.route(TIP, busy)
    table.page.route(TIP, lambda route: (route.fetch(), busy(route)), times=1)
    table.tool("tip")
    expect(table.note).to_contain_text("Tip is thinking")
    table.page.unroute(TIP)
    expect(table.page.locator("[data-status=helps]")).to_have_text("1")
    expect(table.note).not_to_contain_text("Tip is thinking")
    assert Attempt.objects.get().helps == 1


def test_a_player_who_moves_on_can_ask_anew_and_pays_only_for_that(sit):
    table = sit(deal=DEAL)
    held = []
    table.page.route(TIP, lambda route: held.append(route), times=1)
    table.tool("tip")
    expect(table.note).to_contain_text("Tip is thinking")
    table.tap("t1-f1")
    table.tool("tip")
    expect(table.page.locator("[data-status=helps]")).to_have_text("1")
    with table.page.expect_response(TIP):
        held[0].continue_()
    expect(table.note).not_to_contain_text("moved on")
    assert [at for at, _ in Attempt.objects.get().tips] == [1]
