import pytest

from learning.lessons.one_move import LESSONS
from tests.support.accounts import member
from tests.support.playing import Visitor


def test_the_guided_game_is_offered_until_a_game_of_its_kind_is_started(dailies):
    guest = Visitor()
    page = guest.client.get("/en/fan/").text
    assert 'href="/en/learn/fan/"' in page
    assert "/static/learning/" not in page
    guest.start("fan", "practice")
    assert "/en/learn/fan/" not in guest.client.get("/en/fan/").text
    assert "/en/learn/trefoil/" in guest.client.get("/en/trefoil/").text


@pytest.mark.django_db
def test_a_site_teaches_only_the_families_that_it_offers(client, settings):
    assert all(f"/en/lessons/{slug}/" in client.get("/en/learn/").text for slug in LESSONS)
    settings.KABALE_GAMES = ["trefoil"]
    page = client.get("/en/learn/").text
    assert ("locked-fan" in page, "where-kings-go" in page, "/en/puzzles/fan/" in page) == (True, False, False)
    assert 'href="/en/trefoil/">Today' in client.get("/en/lessons/locked-fan/").text
    for path in ("learn/fan", "puzzles/fan", "lessons/where-kings-go", "lessons/none"):
        assert client.get(f"/en/{path}/").status_code == 404


@pytest.mark.django_db
def test_the_profile_plots_the_rating():
    ada, ratings = member("Ada"), []
    assert "Puzzle rating" not in ada.client.get("/players/Ada/").text
    for _puzzle in range(3):
        puzzle = ada.post("/puzzles/next", {"game": "fan"}).json()
        ratings.append(ada.post(f"/puzzles/{puzzle['id']}/answer", {"move": puzzle["legal"][0]}).json()["rating"])
    page = Visitor().client.get("/players/Ada/").text
    assert f"Puzzle rating: {ratings[-1]}" in page
    assert f"went from {ratings[0]} to {ratings[-1]}" in page
    heights = [float(point.split(",")[1]) for point in page.split('points="')[1].split('"')[0].split()]
    assert sorted(range(3), key=heights.__getitem__) == sorted(range(3), key=ratings.__getitem__, reverse=True)
    assert f"Your puzzle rating is {ratings[-1]}." in ada.client.get("/en/learn/").text
