"""Each tour walks through account pages, and yields a name for each state that it stops at."""

import pytest

from accounts.models import Player
from accounts.services import invitations
from tests.support.accessibility import assert_accessible
from tests.support.account_pages import plug_in_authenticator, press, send, sign_in, sign_out, sign_up
from tests.support.accounts import code_from_app, link_in
from tests.support.playing import PASSWORD, Visitor

SMALL_TARGETS = """() => [...document.querySelectorAll("main :is(.button, input, .check, .entries a)")]
    .filter((target) => target.checkVisibility() && target.type !== "checkbox" && target.offsetHeight < 44)
    .map((target) => target.outerHTML)"""
LONG_NAME = "Åse-Marie Wæver-Mølgaard"


def visit(page, *paths):
    for path in paths:
        assert page.goto(f"/accounts/{path}").ok
        yield path or "overview"


def coming_in(page, mail_server, settings):
    yield from visit(page, "login/", "3rdparty/login/cancelled/", "inactive/", "confirm-email/old/", "signup/")
    send(page, username="admin", password1="short", password2="other")
    yield "sign-up refused"
    sign_up(page, LONG_NAME, "aase-marie.waever-moelgaard@example.org")
    page.goto(link_in(*mail_server.deliver()))
    yield "confirming the address"
    sign_out(page)
    sign_in(page, LONG_NAME, "wrong")
    yield "sign-in refused"
    yield from visit(page, "password/reset/")
    send(page, email="aase-marie.waever-moelgaard@example.org")
    yield "reset sent"
    page.goto(link_in(*mail_server.deliver()))
    yield "choosing a password"
    yield from visit(page, "password/reset/key/0-old/")
    settings.ACCOUNT_RATE_LIMITS = {"login": "0/m/ip"}
    sign_in(page, LONG_NAME)
    yield "too many tries"
    settings.KABALE_SIGNUP, settings.EMAIL_HOST = "invite", ""
    yield from visit(page, "signup/?closed", "password/reset/?no-mail")


def managing(page, mail_server, settings):
    sign_up(page, LONG_NAME, "aase-marie.waever-moelgaard@example.org")
    yield from visit(page, "", "email/", "password/change/", "../privacy/", "logout/", "delete/", "name/")
    send(page, name="Bo")
    yield from visit(page, "name/?too-soon")
    Visitor().sign_in("Bo")
    yield from visit(page, "sessions/", "tokens/")
    settings.ACCOUNT_REAUTHENTICATION_TIMEOUT = 0
    send(page, label="My solver")
    yield "showing who you are"
    settings.ACCOUNT_REAUTHENTICATION_TIMEOUT = 300
    send(page, password=PASSWORD)
    yield "a new token"
    Player.objects.update(former_name_key="rude")
    yield from visit(page, "password/change/?renamed-and-with-tokens")


def second_factors(page, mail_server, settings):
    plug_in_authenticator(page)
    sign_up(page, "Ada")
    page.goto("/accounts/2fa/totp/activate/")
    yield "setting up an app"
    send(page, code=code_from_app(page.inner_text("#secret")))
    yield "recovery codes"
    yield from visit(page, "2fa/recovery-codes/generate/", "2fa/totp/deactivate/", "2fa/webauthn/add/")
    press(page, "#add-passkey")
    passkey = f"2fa/webauthn/keys/{Player.objects.named('Ada').authenticator_set.get(type='webauthn').pk}"
    yield from visit(page, "2fa/", "2fa/webauthn/", f"{passkey}/edit/", f"{passkey}/remove/")
    yield from visit(page, "2fa/reauthenticate/", "2fa/webauthn/reauthenticate/")
    sign_out(page)
    sign_in(page, "Ada")
    yield "the second step"


def by_the_provider(page, mail_server, settings):
    yield from visit(page, "oidc/sso/login/")
    page.locator("main button").click()
    page.wait_for_url("**/3rdparty/signup/")
    yield "choosing a name"
    send(page, username="Ada")
    yield from visit(page, "3rdparty/", "password/set/", "delete/?by-name")


def organising(page, mail_server, settings):
    sign_up(page, "Olga")
    settings.KABALE_SIGNUP = "invite"
    page.goto(invitations.organiser_path())
    yield "becoming the organiser"
    press(page, "button")
    send(page, label="The third floor", places="25")
    yield "a new invitation"
    page.goto("/accounts/reauthenticate/?next=/accounts/organiser/reset-link/")
    send(page, password=PASSWORD)
    send(page, name="Olga")
    yield "a reset link"
    yield from visit(page, "delete/?only-organiser")


TOURS = [coming_in, managing, second_factors, by_the_provider, organising]


@pytest.mark.parametrize("language", ["en", "da"])
@pytest.mark.parametrize("tour", TOURS)
def test_every_account_page_is_accessible_fits_a_phone_and_keeps_the_policy(
    new_page, site, mail_server, provider, settings, tour, language
):
    settings.KABALE_CONTACT = "olga@example.org"
    page, complaints = new_page(locale=language, viewport={"width": 360, "height": 560}), []
    page.on("console", lambda message: "Security Policy" in message.text and complaints.append(message.text))
    page.on("request", lambda sent: sent.url.startswith((site, provider.url)) or complaints.append(sent.url))
    for state in tour(page, mail_server, settings):
        assert page.get_attribute("html", "lang") == language, state
        if language == "da":  # the markup and the colours are the same in both languages
            assert_accessible(page)
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, state
        assert page.evaluate(SMALL_TARGETS) == complaints == [], state
