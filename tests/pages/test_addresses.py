import pytest
from django.urls import reverse
from django.utils import translation

from games.engine.catalog import GAMES
from tests.support.recorded import RECORDED


@pytest.mark.parametrize("game", GAMES)
def test_links_to_a_game_survive_a_change_of_its_name(game):
    """The Danish address comes from the translation. If this fails, people's links are about to break."""
    with translation.override("en"):
        assert reverse("play", args=[game]) == f"/en/{game}/"
    with translation.override("da"):
        assert reverse("play", args=[game]) == f"/da/{RECORDED[game]['danish_address']}/"


@pytest.mark.parametrize(
    ("typed", "browser", "reached"),
    [
        ("/fan/?number=3", "da", "/da/viften/?number=3"),
        ("/viften/", "en", "/en/fan/"),
        ("/da/fan/", "en", "/da/viften/"),
        ("/da/viften", "en", "/da/viften/"),
    ],
)
def test_a_near_miss_leads_to_the_game(client, dailies, typed, browser, reached):
    response = client.get(typed, headers={"Accept-Language": browser}, follow=True)
    assert (response.status_code, response.redirect_chain[-1][0]) == (200, reached)


@pytest.mark.parametrize("address", ["/en/klondike/", "/klondike/", "/fr/fan/"])
def test_an_unknown_game_or_language_is_not_found(client, db, address):
    assert client.get(address).status_code == 404
