import re

import pytest
from django.urls import reverse
from django.utils import translation
from django.utils.html import strip_tags

from games.engine.catalog import GAMES
from games.guides.parts import guide


def guide_in(language, game):
    with translation.override(language):
        return guide(game, "whole")


def passages(html):
    found = re.findall(r"<(li|summary|figcaption|h2)[^>]*>(.*?)</\1>", html)
    return [strip_tags(text).strip() for _tag, text in found]


@pytest.mark.parametrize("game", GAMES)
def test_every_game_has_a_whole_guide_in_both_languages(game):
    english, danish = passages(guide_in("en", game)), passages(guide_in("da", game))
    assert len(english) == len(danish) >= 18
    assert all(english)
    assert set(english).isdisjoint(danish)
    assert {"Why can’t I move this card?", "Can every deal be won?", "Does it work on a phone?"} <= set(english)


@pytest.mark.parametrize("game", GAMES)
def test_a_picture_shows_no_card_twice_and_its_caption_explains_each_number(game):
    html = guide_in("en", game)
    cards = re.findall(r'>(\w+)</text><use href="#picture-(\w)"', html)
    assert len(set(cards)) == len(cards) > 10
    drawn = re.findall(r'<circle r="9"/><text y="4.5">(\d)', html)
    assert drawn == re.findall(r"<b>(\d)</b>", html) != []


@pytest.mark.parametrize(
    ("language", "in_guide", "in_ranking"),
    [("en", "takes three off", "less three for each"), ("da", "hvert Tip tre fra", "minus tre for hver")],
)
def test_the_cost_of_a_help_is_spelled_out(client, language, in_guide, in_ranking):
    assert in_guide in guide_in(language, "fan")
    with translation.override(language):
        page = client.get(reverse("ranking")).text
    assert in_ranking in page
    assert re.findall(r'</th><td class="number">(\d+)', page) == ["52", "52", "40", "37"]


def test_calculation_shows_the_four_orders():
    rows = re.findall(r"<tr>(.*?)</tr>", guide_in("da", "calculation"))
    assert [" ".join(re.findall("<td>(.*?)</td>", row)) for row in rows] == [
        "E 2 3 4 5 6 7 8 9 10 Kn D K",
        "2 4 6 8 10 D E 3 5 7 9 Kn K",
        "3 6 9 D 2 5 8 Kn E 4 7 10 K",
        "4 8 D 3 7 Kn 2 6 10 E 5 9 K",
    ]


@pytest.mark.parametrize(("game", "relative"), [("calculation", "grandfathers-clock"), ("fan", "flower-garden")])
def test_a_guide_points_to_a_relative_if_it_is_offered(game, relative, settings):
    assert f'href="/en/{relative}/"' in guide_in("en", game)
    settings.KABALE_GAMES = [game]
    assert relative not in guide_in("en", game)


@pytest.mark.parametrize("game", GAMES)
def test_the_guide_stands_on_its_games_page(client, dailies, game):
    assert guide_in("en", game) in client.get(f"/en/{game}/").text


@pytest.mark.parametrize("name", ["ranking", "own-deal"])
def test_a_page_of_text_costs_a_guest_no_query(client, db, django_assert_num_queries, name):
    with django_assert_num_queries(0):
        assert client.get(reverse(name)).status_code == 200


def test_the_list_leads_to_every_game(client, dailies):
    tiles = client.get("/en/games/").text.partition("<main")[2]
    assert sorted(re.findall(r'<h2><a href="/en/([\w-]+)/">', tiles)) == sorted(GAMES)
    assert tiles.count('class="picture"') == len(GAMES)
