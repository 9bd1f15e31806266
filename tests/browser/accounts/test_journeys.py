import json
import re
import subprocess
from pathlib import Path

import pytest
from playwright.sync_api import expect

from accounts.device import FORGET_STORAGE
from accounts.models import Player
from games.engine.moves import read_log
from tests.support.account_pages import plug_in_authenticator, press, send, sign_in, sign_out, sign_up
from tests.support.accounts import NEW_PASSWORD, code_from_app, link_in, member, tables_holding
from tests.support.playing import PASSWORD, took_a_while, vouched_deal
from tests.support.stack.site import KABALE
from tests.support.table import Table

IN_PAGE = "async ([module, name, ...given]) => (await import(`/static/${module}.js`))[name](...given)"


def api(page, method, path, *body):
    return page.evaluate(IN_PAGE, ["site/api", "request", method, path, *body])["body"]


def device(page, function, *arguments):
    return page.evaluate(IN_PAGE, ["accounts/device", function, *arguments])


def play_fan(page, moves):
    attempt = api(page, "POST", "/attempts", {"game": "fan", "mode": "daily"})
    return api(page, "POST", f"/attempts/{attempt['id']}/moves", {"at": len(attempt["log"]), "moves": moves})


def expect_account_page_of(page, name):
    expect(page.get_by_role("heading", level=1)).to_have_text(name)


def add_passkey(page):
    page.get_by_role("link", name="Passkeys and authenticator codes").click()
    press(page, "text=Add a passkey")
    send(page, name="My phone")
    expect(page.locator(".codes li")).to_have_count(10)


def test_signing_up_confirming_the_address_and_resetting_by_mail(page, new_page, mail_server):
    page.goto("/accounts/signup/?next=/accounts/")
    page.get_by_label("Name").fill("Sø\u200bren")
    page.get_by_label("E-mail address (optional)").fill("soren@example.org")
    send(page, password1=PASSWORD, password2=PASSWORD)
    expect(page.get_by_label("Name")).to_be_focused()
    expect(page.get_by_label("Name")).to_have_accessible_description(re.compile("invisible"))
    send(page, username="Søren", password1=PASSWORD, password2=PASSWORD)
    expect_account_page_of(page, "Søren")
    page.goto(link_in(*mail_server.deliver()))
    press(page, "text=Yes, confirm it")
    expect(page.get_by_text("You have confirmed soren@example.org")).to_be_visible()

    other = new_page()
    other.goto("/accounts/login/")
    press(other, "text=Forgot your password?")
    send(other, email="soren@example.org")
    other.goto(link_in(*mail_server.deliver()))
    send(other, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    assert api(other, "GET", "/me")["player"] == "Søren"
    sign_in(page, "søren", NEW_PASSWORD)
    expect_account_page_of(page, "Søren")


def test_a_guest_signs_up_in_the_middle_of_a_game_and_plays_on(page, dailies):
    first, second, *_rest = read_log(dailies["fan"].solution)
    page.goto("/en/fan/")
    table = Table(page).start().play([first]).settled()
    before = table.piles()
    page.get_by_role("button", name="Menu").click()
    page.get_by_role("link", name="Sign up", exact=True).click()
    send(page, username="Søren", password1=PASSWORD, password2=PASSWORD)
    assert table.playing().piles() == before
    table.play([second]).settled()
    assert Player.objects.get().attempts.get(player__username="Søren").entries == [first, second]


def test_the_forms_work_without_javascript(new_page):
    page = new_page(java_script_enabled=False)
    sign_up(page, "Ada")
    sign_out(page)
    sign_in(page, "Ada")
    expect_account_page_of(page, "Ada")


@pytest.mark.parametrize("alone", [True, False], ids=["alone", "after the password"])
def test_a_passkey_signs_in_and_the_guests_game_comes_along(page, dailies, alone):
    plug_in_authenticator(page)
    sign_up(page, "Ada")
    add_passkey(page)
    sign_out(page)
    solution = read_log(dailies["fan"].solution)
    begun = took_a_while(play_fan(page, solution[:3]))
    if alone:
        page.goto("/accounts/login/?next=/accounts/")
        press(page, "text=Sign in with a passkey")
    else:
        sign_in(page, "Ada")
        press(page, "text=Use a passkey")
    expect_account_page_of(page, "Ada")
    won = play_fan(page, solution[3:])
    assert (won["id"], won["status"]) == (begun["id"], "won")
    assert api(page, "GET", f"/leaderboards/fan/{won['day']}")["entries"][0]["player"] == "Ada"


def test_a_passkey_that_fails_says_so(page):
    plug_in_authenticator(page)
    page.goto("/accounts/login/")
    page.get_by_text("Sign in with a passkey").click()
    expect(page.get_by_role("alert")).to_contain_text("The passkey was not used")


def test_an_authenticator_app_is_set_up_and_then_asked_for(page):
    sign_up(page, "Ada")
    page.goto("/accounts/2fa/totp/activate/")
    send(page, code=code_from_app(page.inner_text("#secret")))
    recovery_code = page.locator(".codes li").first.inner_text()
    sign_out(page)
    sign_in(page, "Ada")
    expect(page.get_by_text("Use a passkey")).to_have_count(0)
    send(page, code=recovery_code)
    expect_account_page_of(page, "Ada")


def test_the_provider_is_reached_under_the_security_policy(page, provider):
    page.goto("/accounts/login/?next=/accounts/")
    page.get_by_text("Continue with Office").click()
    page.wait_for_url("**/3rdparty/signup/")
    send(page, username="Ada")
    expect_account_page_of(page, "Ada")


def test_downloading_everything_and_then_deleting_it(page, dailies):
    sign_up(page, "Zelda", "zelda@example.org")
    own = vouched_deal("fan", 1)
    attempt = api(page, "POST", "/attempts", {"game": "fan", "mode": "custom", "deal": own.deal.to_json()})
    api(page, "POST", f"/attempts/{attempt['id']}/moves", {"at": 0, "moves": list(own.solution)})
    with page.expect_download() as download:
        page.get_by_role("link", name="Download my data").click()
    file = download.value.path()
    assert json.loads(Path(file).read_text())["player"] == "Zelda"
    assert json.loads(subprocess.run([*KABALE, "verify", file], capture_output=True, check=True).stdout)["won"]

    press(page, "text=Delete my account")
    send(page, password="not-it")
    expect(page.get_by_text("Incorrect password")).to_be_visible()
    send(page, password=PASSWORD)
    expect(page.get_by_text("Your data has been deleted")).to_be_visible()
    assert tables_holding("zelda") == []


def test_a_guests_options_go_to_the_account_and_on_to_a_new_device(page, new_page):
    member("Ada").send("PATCH", "/me/options", {"options": {"clock": True}})
    page.goto("/privacy/")
    device(page, "saveOptions", {"cards": "big", "clock": False})
    with page.expect_response("**/me/options"):
        sign_in(page, "Ada")
    assert Player.objects.named("Ada").options == {"cards": "big", "clock": True}
    sign_in(other := new_page(), "Ada")
    assert device(other, "loadOptions") == device(page, "loadOptions") == {"cards": "big", "clock": True}


@pytest.mark.parametrize("header", [FORGET_STORAGE, ""], ids=["HTTPS", "plain HTTP, where the header is not heeded"])
def test_after_sign_out_no_tab_storage_or_back_button_shows_the_last_person(page, monkeypatch, header):
    monkeypatch.setattr("accounts.device.FORGET_STORAGE", header)
    sign_up(page, "Zelda")
    device(page, "remember", "unsent", "Zelda's moves")
    other_tab = page.context.new_page()
    other_tab.goto("/accounts/")
    sign_out(page)
    assert "Zelda" not in page.evaluate("JSON.stringify(localStorage) + document.cookie")
    expect(other_tab.locator("h1")).to_have_text("Sign in")
    page.evaluate("history.go(-2)")
    page.wait_for_url("**/login/?next=/accounts/")
    assert "Zelda" not in page.content()
