import os
import runpy

import pytest
from django.core.exceptions import ImproperlyConfigured

from tests.support.playing import Visitor, make_daily
from tests.support.stack.processes import ROOT


@pytest.fixture
def settings_under(monkeypatch):
    def read(**environment):
        for name, value in environment.items():
            monkeypatch.setitem(os.environ, f"KABALE_{name}", value)
        return runpy.run_path(str(ROOT / "config/settings/accounts.py"))

    return read


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("smtp://mail.example", ("mail.example", 25, "", "", False, False)),
        ("smtp+tls://me%40a.example:p%2Fw@mail.example", ("mail.example", 587, "me@a.example", "p/w", True, False)),
        ("smtps://me:pw@mail.example:2465", ("mail.example", 2465, "me", "pw", False, True)),
    ],
)
def test_one_url_sets_up_the_mail(settings_under, url, expected):
    read = settings_under(MAIL_URL=url)
    parts = ("HOST", "PORT", "HOST_USER", "HOST_PASSWORD", "USE_TLS", "USE_SSL")
    assert tuple(read[f"EMAIL_{part}"] for part in parts) == expected


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("MAIL_URL", "imap://me:hush@mail.example"),
        ("MAIL_URL", "smtp://me:hush@mail.example:port"),
        ("SITE_URL", "kabale.example"),
        ("SIGNUP", "closed"),
        ("LANGUAGE", "sv"),
        ("GAMES", "fan, klondike"),
        ("OIDC_ISSUER", "https://id.example"),
    ],
)
def test_a_wrong_setting_stops_the_site_with_its_name_and_no_password(settings_under, name, value):
    with pytest.raises(ImproperlyConfigured, match=f"KABALE_{name}") as stop:
        settings_under(**{name: value})
    assert "hush" not in str(stop.value)


def test_the_limits_are_on_unless_turned_off(settings_under):
    assert settings_under(RATE_LIMITS="")["ACCOUNT_RATE_LIMITS"]["login_failed"]
    assert settings_under(RATE_LIMITS="off")["ACCOUNT_RATE_LIMITS"] is False


def test_a_club_has_its_own_name_contact_language_and_games(db, settings, settings_under):
    read = settings_under(SITE_NAME="Holm & Co", CONTACT="olga@example.org", LANGUAGE="da", GAMES="trefoil")
    for name in ("KABALE_SITE_NAME", "KABALE_CONTACT", "LANGUAGE_CODE", "KABALE_GAMES"):
        setattr(settings, name, read[name])
    make_daily("trefoil")
    visitor = Visitor()
    page = visitor.client.get("/privacy/").text
    assert all(part in page for part in ("· Holm &amp; Co</title>", "mailto:olga@example.org", '<html lang="da">'))
    assert [game["game"] for game in visitor.get("/daily").json()["games"]] == ["trefoil"]
    assert visitor.post("/attempts", {"game": "fan", "mode": "daily"}).status_code in (404, 422)
