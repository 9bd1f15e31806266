from datetime import timedelta

import pytest

from accounts.models import Player
from games.models import Attempt, Daily
from kabale.days import today
from tests.support.playing import Visitor, make_daily


def page_data(visitor, address):
    response = visitor.client.get(address)
    assert response.status_code == 200
    return response.context["play"]


def test_the_front_page_opens_on_the_deal_of_the_day(dailies):
    Daily.objects.update(featured=False)
    Daily.objects.filter(game="trefoil").update(featured=True, level="hard")
    assert page_data(Visitor(), "/")["game"] == "trefoil"


@pytest.mark.parametrize(
    ("query", "start"),
    [
        ("", {"mode": "daily", "day": "today"}),
        ("?day={today}", {"mode": "daily", "day": "today"}),
        ("?deal=12", {"mode": "practice", "number": 12}),
        ("?practice=hard", {"mode": "practice", "level": "hard"}),
        ("?practice", {"mode": "practice", "level": "easy"}),
    ],
)
def test_the_address_says_what_start_begins_and_looking_stores_nothing(dailies, query, start):
    data = page_data(Visitor(), f"/en/fan/{query.format(today=today())}")
    assert data["start"] == start | ({"day": today()} if "day" in start else {})
    assert data["attempt"] is None
    assert not Attempt.objects.exists()
    assert not Player.objects.exists()


@pytest.mark.parametrize(
    "query",
    ["deal=0", "deal=1000000000", "deal=x", "deal=²", f"deal={'9' * 5000}", "day=x", "day=2001-01-01", "attempt=x"],
)
def test_an_address_that_names_no_deal_is_not_found(dailies, client, query):
    assert client.get(f"/en/fan/?{query}").status_code == 404


def test_a_day_to_come_is_not_found(dailies, client):
    tomorrow = make_daily("fan", today() + timedelta(days=1))
    assert client.get(f"/en/fan/?day={tomorrow.day}").status_code == 404


def test_a_started_daily_is_on_the_table_again_and_only_for_its_player(dailies):
    visitor = Visitor()
    attempt = visitor.start("fan")
    assert str(page_data(visitor, "/en/fan/")["attempt"]["id"]) == attempt["id"]
    assert page_data(visitor, "/en/trefoil/")["attempt"] is None
    assert visitor.client.get(f"/en/trefoil/?attempt={attempt['id']}").status_code == 404
    assert Visitor().client.get(f"/en/fan/?attempt={attempt['id']}").status_code == 404


def test_todays_date_means_an_unranked_go_once_the_ranked_one_is_over(dailies):
    visitor = Visitor()
    visitor.play(visitor.start("fan"), "resign")
    data = page_data(visitor, f"/en/fan/?day={today()}")
    assert (data["start"]["mode"], data["attempt"]) == ("archive", None)


def test_the_page_takes_few_queries(dailies, django_assert_num_queries):
    visitor = Visitor()
    with django_assert_num_queries(3):
        visitor.client.get("/")
    visitor.sign_up().start("fan")
    with django_assert_num_queries(5):
        visitor.client.get("/en/fan/")
