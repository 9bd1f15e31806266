import re
from xml.etree import ElementTree

import pytest
from django.contrib.staticfiles import finders
from PIL import Image

from games.engine.catalog import GAMES

pytestmark = pytest.mark.django_db


def listed(client):
    tree = ElementTree.fromstring(client.get("/sitemap.xml").content)
    return {
        url.findtext("{*}loc"): {link.get("hreflang"): link.get("href") for link in url.findall("{*}link")}
        for url in tree
    }


def test_every_page_in_the_sitemap_names_itself_and_its_twin(client, dailies):
    pages = {address: twins for address, twins in listed(client).items() if twins}
    assert len(pages) == 2 * (len(GAMES) + 6)
    titles, descriptions = set(), set()
    for address, twins in pages.items():
        html = client.get(f"{address}?from=a-friend").text
        assert f'<link rel="canonical" href="{address}">' in html
        alternates = dict(re.findall(r'<link rel="alternate" hreflang="([\w-]+)" href="([^"]+)">', html))
        assert alternates.pop("x-default")
        assert alternates == twins
        assert set(twins) == {"en", "da"}
        titles.add(re.search("<title>(.+)</title>", html)[1])
        descriptions.add(re.search('<meta name="description" content="([^"]{50,})">', html)[1])
    assert len(titles) == len(descriptions) == len(pages)


def test_the_sitemap_leads_to_the_boards_too(client, dailies):
    boards = [address for address, twins in listed(client).items() if not twins]
    assert [client.get(address, follow=True).status_code for address in boards] == [200] * 2


def test_a_game_that_is_not_offered_is_named_nowhere(client, settings):
    settings.KABALE_GAMES = ["fan"]
    assert not any("trefoil" in address for address in listed(client))
    assert "/en/trefoil/" not in client.get("/en/games/").text


def test_robots_are_shown_the_sitemap(client):
    assert "Sitemap: http://testserver/sitemap.xml" in client.get("/robots.txt").text.splitlines()


def test_the_manifests_icons_have_the_sizes_that_it_states(client, dailies, settings):
    settings.KABALE_SITE_NAME = "Klubben"
    address = re.search(r'<link rel="manifest" href="([^"]+)">', client.get("/da/kabaler/").text)[1]
    manifest = client.get(address).json()
    assert (manifest["name"], manifest["lang"], manifest["start_url"]) == ("Klubben", "da", "/")
    assert {icon["sizes"] for icon in manifest["icons"]} == {"192x192", "512x512"}
    for icon in manifest["icons"]:
        with Image.open(finders.find(icon["src"].removeprefix("/static/"))) as image:
            assert f"{image.width}x{image.height}" == icon["sizes"]


def test_a_shared_link_has_a_title_and_a_picture(client, dailies):
    html = client.get("/en/games/").text
    assert '<meta property="og:title" content="Today’s solitaire games">' in html
    assert '<meta property="og:image" content="http://testserver/static/site/preview.png">' in html
