import json
import re

import pytest
from django.conf import settings

from kabale.js_catalog import catalog_address

pytestmark = pytest.mark.django_db

DANISH = {"Accept-Language": "da-DK,da;q=0.9,en;q=0.7"}


def language_of(response):
    return re.search(r'<html lang="(\w+)"', response.text)[1]


@pytest.mark.parametrize(("asked", "shown"), [("da-DK,da;q=0.9", "da"), ("en-GB,da;q=0.5", "en"), ("fr", "en")])
def test_the_browser_chooses_the_front_pages_language(client, dailies, asked, shown):
    response = client.get("/", headers={"Accept-Language": asked})
    assert language_of(response) == shown
    assert "Accept-Language" in response["Vary"]


def test_an_address_in_a_language_beats_the_browser_and_the_switch(client, dailies):
    client.get("/language/da/")
    assert language_of(client.get("/en/games/", headers=DANISH)) == "en"


def test_the_switch_beats_the_browser_and_lasts_a_year(client):
    cookie = client.get("/language/en/").cookies[settings.LANGUAGE_COOKIE_NAME]
    assert cookie["max-age"] == 365 * 24 * 3600
    assert language_of(client.get("/accounts/login/", headers=DANISH)) == "en"


@pytest.mark.parametrize(
    ("language", "left", "reached"),
    [
        ("da", "/en/fan/?number=12", "/da/viften/?number=12"),
        ("en", "/da/viftekabalen/", "/en/la-belle-lucie/"),
        ("en", "/da/eget-udlaeg/", "/en/own-deal/"),
        ("da", "/en/", "/da/"),
        ("da", "/accounts/login/?next=/today/", "/accounts/login/?next=/today/"),
        ("da", "/en/no-such-page/", "/en/no-such-page/"),
    ],
)
def test_the_switch_leads_to_the_same_page(client, language, left, reached):
    assert client.get(f"/language/{language}/", {"next": left})["Location"] == reached


@pytest.mark.parametrize("left", ["", "https://example.org/", "//example.org/", "/\\example.org", "/a\nb", "/\0", "x"])
def test_the_switch_leads_nowhere_else(client, left):
    assert client.get("/language/da/", {"next": left})["Location"] == "/"


@pytest.mark.parametrize(
    ("referrer", "reached"),
    [
        ("http://testserver/en/fan/?number=7", "/da/viften/?number=7"),
        ("http://testserver/en/trefoil/?number=7", "/da/viften/"),
        ("http://example.org/en/fan/?number=7", "/da/viften/"),
        ("http://[", "/da/viften/"),
    ],
)
def test_the_switch_keeps_the_deal_that_the_table_has_moved_on_to(client, referrer, reached):
    assert client.get("/language/da/", {"next": "/en/fan/"}, headers={"Referer": referrer})["Location"] == reached


@pytest.mark.parametrize("address", ["/language/fr/", "/messages/fr.js", "/manifest/fr.webmanifest"])
def test_another_language_is_not_found(client, address):
    assert client.get(address).status_code == 404


def test_an_english_page_loads_no_catalog(client, dailies):
    assert "/messages/" not in client.get("/en/games/").text


def test_the_danish_catalog_holds_our_strings_and_not_the_admins(client, dailies):
    assert catalog_address("da") in client.get("/da/kabaler/").text
    strings = json.loads(client.get(catalog_address("da")).text.partition("=")[2])
    assert strings["Bad luck"] == "Uheld"
    assert "Choose a Time" not in strings


def test_only_the_current_catalog_is_kept_for_good(client):
    assert "immutable" in client.get(catalog_address("da"))["Cache-Control"]
    assert client.get("/messages/da.js?v=older")["Cache-Control"] == "no-cache"
