import re
from datetime import timedelta

import pytest
from allauth.usersessions.models import UserSession
from django.utils import timezone

from accounts.links import reset_path
from accounts.models import Player, Session
from accounts.tasks import sweep
from config import settings as real_settings
from tests.support.accounts import (
    NEW_PASSWORD,
    add_authenticator_app,
    choose_password,
    code_from_app,
    member,
    name_of,
    secret_on,
    try_sign_in,
)
from tests.support.playing import PASSWORD, Visitor, make_daily

pytestmark = pytest.mark.django_db
FIREFOX = "Mozilla/5.0 (Windows NT 10.0; Win64; x64; rv:140.0) Gecko/20100101 Firefox/140.0"


def test_the_sign_up_page_says_that_the_address_is_optional_and_the_way_back_in(client):
    page = client.get("/accounts/signup/").text
    assert "E-mail address (optional)" in page
    assert "You need it if you forget your password." in page


@pytest.mark.parametrize("page", ["signup", "login"])
@pytest.mark.parametrize(
    ("referrer", "leads_to"),
    [
        ("http://testserver/en/fan/?deal=12", ["/en/fan/?deal=12"]),
        ("http://testserver/accounts/logout/", []),
        ("http://testserver//elsewhere.example/", []),
        ("http://elsewhere.example/en/fan/", []),
    ],
)
def test_the_form_leads_back_to_the_page_of_ours_that_the_player_left(client, page, referrer, leads_to):
    form = client.get(f"/accounts/{page}/", headers={"Referer": referrer}).text
    assert re.findall(r'name="next" value="([^"]*)"', form)[:1] == leads_to


def test_passwords_are_hashed_with_argon2(settings):
    settings.PASSWORD_HASHERS = real_settings.PASSWORD_HASHERS
    assert Visitor().sign_up("Ada").player.password.startswith("argon2$argon2id$")
    assert name_of(Visitor().sign_in("Ada")) == "Ada"


@pytest.mark.parametrize(("password", "reason"), [("k7#pq", "too short"), ("password1", "too common")])
def test_a_weak_password_is_refused(password, reason):
    response = Visitor().submit("/accounts/signup/", username="Ada", password1=password, password2=password)
    assert reason in response.text


def test_a_new_password_signs_the_other_devices_out():
    here, there = member("Ada"), Visitor().sign_in("Ada")
    here.submit("/accounts/password/change/", oldpassword=PASSWORD, password1=NEW_PASSWORD, password2=NEW_PASSWORD)
    assert (name_of(here), name_of(there)) == ("Ada", None)
    assert try_sign_in(there, "Ada").status_code == 200
    assert try_sign_in(there, "Ada", NEW_PASSWORD).status_code == 302


@pytest.mark.parametrize("way_in", ["signing up", "signing in", "a reset"])
def test_the_password_is_not_asked_for_again_until_five_minutes_after(way_in, time_machine):
    time_machine.move_to(timezone.now(), tick=False)
    ada = Visitor().sign_up("Ada") if way_in == "signing up" else member("Ada")
    if way_in == "a reset":
        link, ada = reset_path(ada.player), Visitor()
        choose_password(ada, link)
    assert ada.client.get("/accounts/2fa/totp/activate/").status_code == 200
    time_machine.shift(timedelta(minutes=5))
    assert ada.client.get("/accounts/2fa/totp/activate/").url.startswith("/accounts/reauthenticate/")


def test_an_authenticators_key_outlasts_a_reload_and_is_not_used_twice():
    ada, page = member("Ada"), "/accounts/2fa/totp/activate/"
    key, reloaded = secret_on(ada.client.get(page)), ada.client.get(page)
    assert secret_on(reloaded) == key
    assert "errorlist" not in reloaded.text
    assert ada.submit(page, code=code_from_app(key)).url == "/accounts/2fa/recovery-codes/"
    ada.submit("/accounts/2fa/totp/deactivate/")
    assert secret_on(ada.client.get(page)) != key


def test_a_recovery_code_works_once():
    _secret, codes = add_authenticator_app(member("Ada").player)
    first, second = Visitor(), Visitor()
    for visitor in (first, second):
        try_sign_in(visitor, "Ada")
        visitor.submit("/accounts/2fa/authenticate/", code=codes[0])
    assert (name_of(first), name_of(second)) == ("Ada", None)


def test_a_reset_link_does_not_get_past_a_second_factor():
    ada, visitor = member("Ada").player, Visitor()
    add_authenticator_app(ada)
    assert choose_password(visitor, reset_path(ada)).url == "/accounts/2fa/authenticate/"
    assert name_of(visitor) is None


def test_the_admin_signs_in_through_the_same_form(client):
    assert client.get("/admin/", follow=True).request["PATH_INFO"] == "/accounts/login/"


def test_the_passkey_button_without_javascript_leads_back_to_the_form():
    assert Visitor().submit("/accounts/2fa/webauthn/login/", credential="").url == "/accounts/login/"


def test_a_sign_in_lasts_a_year_and_is_renewed_by_use(time_machine):
    used, unused = member("Ada"), Visitor().sign_in("Ada")
    time_machine.move_to(timezone.now() + timedelta(days=364))
    assert used.get("/me").cookies["sessionid"]["max-age"] == 365 * 24 * 3600
    assert "sessionid" not in used.get("/me").cookies
    time_machine.shift(timedelta(days=364))
    sweep()
    assert (name_of(used), name_of(unused)) == ("Ada", None)
    assert Session.objects.count() == UserSession.objects.count() == 1


def test_devices_are_listed_and_one_can_be_signed_out():
    phone = member("Ada")
    laptop = Visitor(headers={"User-Agent": FIREFOX}, REMOTE_ADDR="192.0.2.7").sign_in("Ada")
    page = phone.client.get("/accounts/sessions/").text
    assert "Firefox on Windows" in page
    assert "192.0.2.7" in page
    phone.submit(f"/accounts/sessions/{UserSession.objects.get(ip='192.0.2.7').pk}/end/")
    assert laptop.get("/me").headers["Clear-Site-Data"] == '"storage"'
    assert (name_of(phone), name_of(laptop)) == ("Ada", None)


def test_all_other_devices_can_be_signed_out():
    devices = [member("Ada"), Visitor().sign_in("Ada"), Visitor().sign_in("Ada")]
    devices[0].submit("/accounts/sessions/")
    assert [name_of(device) for device in devices] == ["Ada", None, None]


def test_a_closed_account_is_signed_out_at_once_and_is_told_why():
    ada = member("Ada")
    Player.objects.update(is_active=False)
    assert name_of(ada) is None
    assert "The account is closed" in ada.client.get(try_sign_in(ada, "Ada").url).text


def test_after_sign_out_the_next_person_finds_nothing():
    daily, device = make_daily("fan"), Visitor()
    attempt = device.win(daily)
    device.sign_up("Ada").client.get("/language/da/")
    before = {name: cookie.value for name, cookie in device.client.cookies.items() if cookie.value}
    assert "no-store" in device.client.get("/accounts/")["Cache-Control"]

    assert device.submit("/accounts/logout/")["Clear-Site-Data"] == '"storage"'

    kept = [name for name, value in before.items() if device.client.cookies[name].value == value]
    assert sorted(name.partition("-")[0] for name in kept) == ["device", "seen"]
    assert (name_of(device), device.get("/me").json()["streak"]) == (None, 0)
    assert "Ada" not in device.client.get("/accounts/login/").text
    assert device.get(f"/attempts/{attempt['id']}").status_code == 404
    assert device.start("fan")["log"] == []
    assert Session.objects.count() == UserSession.objects.count() == 0
