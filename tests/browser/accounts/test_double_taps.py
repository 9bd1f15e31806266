"""Forms on a slow line, where the browser drops the first answer, and its cookies, at the second tap."""

import pytest
from playwright.sync_api import expect

from accounts.models import Player
from games.engine.moves import read_log
from races.models import Race
from tests.support.playing import PASSWORD, Visitor, requests_for
from tests.support.stack import wait_until

SLOW_LINE = {"offline": False, "latency": 20_000, "downloadThroughput": -1, "uploadThroughput": -1}
with_and_without_scripts = pytest.mark.parametrize("scripts", [True, False], ids=["scripts", "no scripts"])


def double_tap(page, selector, has_acted):
    """Taps again once the server has acted. Playwright's own clicks would wait for the next page."""
    button = page.locator(selector)
    button.scroll_into_view_if_needed()
    box = button.bounding_box()
    line = page.context.new_cdp_session(page)
    line.send("Network.enable")
    line.send("Network.emulateNetworkConditions", SLOW_LINE)
    for _tap in range(2):
        with page.expect_request(lambda request: request.is_navigation_request() and request.method == "POST"):
            page.mouse.click(box["x"] + 9, box["y"] + 9)
        wait_until(has_acted, "the first tap to act")
    line.send("Network.emulateNetworkConditions", SLOW_LINE | {"latency": 0})


@with_and_without_scripts
def test_a_double_tap_on_sign_up_signs_in_with_the_win(new_page, site, dailies, scripts):
    guest = Visitor()
    attempt = guest.start("fan")
    for moves in requests_for(read_log(dailies["fan"].solution)):
        attempt = guest.post(f"/attempts/{attempt['id']}/moves", {"at": len(attempt["log"]), "moves": moves}).json()
    page = new_page(java_script_enabled=scripts)
    page.context.add_cookies([{"name": "guest", "value": guest.client.cookies["guest"].value, "url": site}])
    page.goto("/accounts/signup/?next=/accounts/")
    for name, value in {"username": "Ada", "password1": PASSWORD, "password2": PASSWORD}.items():
        page.fill(f"input[name={name}]", value)
    double_tap(page, "main form button.primary", Player.objects.filter(username="Ada").exists)
    expect(page.get_by_role("heading", level=1)).to_have_text("Ada")
    assert page.request.get(f"/api/v1/attempts/{attempt['id']}").json()["status"] == "won"


@with_and_without_scripts
def test_a_double_tap_on_join_takes_one_seat(new_page, scripts):
    page = new_page(java_script_enabled=scripts)
    page.goto(Visitor().submit("/races/new/", game="fan").url)
    racers = Race.objects.get().racers
    double_tap(page, "#join", lambda: racers.count() > 1)
    expect(page.get_by_text("Waiting for the host")).to_be_visible()
    assert racers.count() == 2
