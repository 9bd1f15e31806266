import re
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.device import DEVICE_COOKIE
from accounts.links import reset_path
from accounts.models import Letter
from tests.support.accounts import (
    NEW_PASSWORD,
    change_password,
    choose_password,
    member,
    name_of,
    reauthenticate,
    try_sign_in,
    try_sign_up,
)
from tests.support.playing import Visitor, make_daily

pytestmark = pytest.mark.django_db
LOCKED = "Too many wrong tries"


@pytest.fixture(autouse=True)
def _limits_on(settings, time_machine):
    settings.ACCOUNT_RATE_LIMITS, settings.KABALE_RATE_LIMITS = settings.SIGN_IN_LIMITS, True
    time_machine.move_to(timezone.now(), tick=False)


def guess_ten_times(*spellings):
    for number in range(10):
        guesser = Visitor(REMOTE_ADDR=f"192.0.2.{number}")
        assert "is wrong" in try_sign_in(guesser, spellings[number % len(spellings)], "a-guess").text


def test_ten_wrong_passwords_lock_a_name_for_ten_minutes_from_any_address_in_any_spelling(time_machine):
    member("Søren")
    guess_ten_times("Søren", "SØREN", "ｓøren")
    assert LOCKED in try_sign_in(Visitor(), "Søren").text
    assert name_of(member("Ada")) == "Ada"
    time_machine.shift(timedelta(minutes=10, seconds=1))
    assert name_of(Visitor().sign_in("Søren")) == "Søren"


def signed_out(visitor):
    visitor.submit("/accounts/logout/")
    return visitor


def guesses_allowed(visitor, name):
    return sum("is wrong" in try_sign_in(visitor, name, "a-guess").text for _try in range(11))


def test_strangers_guesses_lock_nobody_out_of_a_device_that_they_have_used():
    member("Bea")
    shared = signed_out(signed_out(member("Ada")).sign_in("Bea"))
    for name in ("Ada", "Bea"):
        guess_ten_times(name)
        assert name_of(shared.sign_in(name)) == name
        assert LOCKED in try_sign_in(Visitor(), name).text
        reauthenticate(shared)
        signed_out(shared)


def test_a_device_has_ten_guesses_of_its_own():
    home, school = signed_out(member("Ada")), signed_out(Visitor().sign_in("Ada"))
    assert guesses_allowed(school, "Ada") == 10
    assert name_of(home.sign_in("Ada")) == "Ada"


@pytest.mark.parametrize("cookie", [None, "", "æ.ø", "0123456789abcdef.0123456789abcdef"])
def test_another_accounts_cookie_or_a_made_up_one_gives_no_more_guesses(cookie):
    member("Ada")
    other = signed_out(member("Bea"))
    if cookie is not None:
        other.client.cookies[DEVICE_COOKIE] = cookie
    guess_ten_times("Ada")
    assert guesses_allowed(other, "Ada") == 0


def test_devices_from_before_a_new_password_share_ten_guesses_that_strangers_cannot_spend():
    ada, *earlier = member("Ada"), *(signed_out(Visitor().sign_in("Ada")) for _device in range(2))
    change_password(ada)
    guess_ten_times("Ada")
    assert [guesses_allowed(device, "Ada") for device in earlier] == [10, 0]


def test_a_signed_in_device_that_lacks_the_cookie_gets_one(time_machine):
    ada = member("Ada")
    del ada.client.cookies[DEVICE_COOKIE]
    time_machine.shift(timedelta(days=2))
    ada.get("/me")
    guess_ten_times("Ada")
    assert name_of(signed_out(ada).sign_in("Ada")) == "Ada"


def test_a_reset_lifts_the_lock():
    device = member("Ada")
    ada = device.player
    guess_ten_times("Ada")
    choose_password(signed_out(device), reset_path(ada))
    assert try_sign_in(Visitor(), "Ada", NEW_PASSWORD).status_code == 302


def test_the_password_that_deletion_asks_for_cannot_be_guessed_either():
    ada = member("Ada")
    pages = [ada.submit("/accounts/delete/", password="a-guess").text for _try in range(11)]
    assert [LOCKED in page for page in pages] == [False] * 10 + [True]


def test_one_mailbox_gets_five_resets_an_hour_and_then_a_page_of_ours(mail_server):
    answers = [Visitor().submit("/accounts/password/reset/", email="ada@example.org") for _try in range(6)]
    assert [answer.status_code for answer in answers] == [302] * 5 + [429]
    assert "Too many tries" in answers[-1].text
    assert Letter.objects.count() == 5


@pytest.mark.parametrize(
    ("action", "path"),
    [("signup", "/accounts/signup/"), ("login", "/accounts/login/"), ("reset_password", "/accounts/password/reset/")],
)
def test_behind_a_proxy_the_count_is_by_the_address_that_the_proxy_saw(settings, action, path):
    settings.KABALE_PROXIES, settings.ACCOUNT_RATE_LIMITS = 1, {action: "2/m/ip"}

    def is_refused(forwarded_for):
        visitor = Visitor(headers={"X-Forwarded-For": forwarded_for})
        return visitor.submit(path, email="ada@example.org").status_code == 429

    assert [is_refused(f"198.51.100.{claimed}, 192.0.2.1") for claimed in range(3)] == [False, False, True]
    assert not is_refused("192.0.2.2")


def test_without_a_proxy_a_client_cannot_name_its_own_address(settings):
    settings.ACCOUNT_RATE_LIMITS = {"signup": "1/m/ip"}
    answers = [try_sign_up(Visitor(headers={"X-Forwarded-For": f"192.0.2.{n}"}), f"pupil{n}") for n in range(2)]
    assert [answer.status_code for answer in answers] == [302, 429]
    assert answers[1]["Retry-After"] == "60"


def test_a_school_class_behind_one_address_signs_up_mistypes_signs_in_and_plays_in_one_minute():
    daily = make_daily("fan")
    for name in [f"pupil{number}" for number in range(32)]:
        pupil = Visitor(REMOTE_ADDR="192.0.2.1")
        attempt = pupil.start("fan")
        assert "is required" in pupil.submit("/accounts/signup/", username=name).text
        pupil.sign_up(name).submit("/accounts/logout/")
        assert "is wrong" in try_sign_in(pupil, name, "mistyped").text
        pupil.sign_in(name).play(attempt, "resign")
    assert Visitor().get(f"/leaderboards/fan/{daily.day}").json()["total"] == 32


def outcome(visitor, response, *own_words):
    """All that the sender can see, but for what they typed and the form's random token."""
    page = visitor.client.get(response.url) if response.status_code == 302 else response
    text = re.sub("|".join([r'value="\w{64}"', *own_words]), "", page.text)
    return response.status_code, response.get("Location"), sorted(response.cookies), text


def resetting(address, name):
    visitor = Visitor()
    return outcome(visitor, visitor.submit("/accounts/password/reset/", email=address), address)


def signing_up(address, name):
    visitor = Visitor()
    response = try_sign_up(visitor, name, address)
    response["Location"] = "/accounts/email/"
    return outcome(visitor, response, address, name)


def adding_it(address, name):
    visitor = reauthenticate(member(name))
    return outcome(visitor, visitor.submit("/accounts/email/", email=address, action_add=""), address, name)


def signing_in(address, name):
    visitor = Visitor()
    return outcome(visitor, try_sign_in(visitor, address, "a-guess"), address)


@pytest.mark.parametrize("doing", [resetting, signing_up, adding_it, signing_in])
def test_an_address_that_has_an_account_is_answered_like_one_that_has_none(mail_server, doing):
    member("Ada", "taken@example.org")
    assert doing("taken@example.org", "Asker1") == doing("other@example.org", "Asker2")
