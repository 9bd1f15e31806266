"""Every route of a league, as its owner, a member and each kind of outsider."""

import re
from uuid import uuid4

import pytest
from django.db import transaction
from django.urls import reverse

from kabale.days import today
from tests.access.routes import every_route
from tests.support.playing import Visitor
from tests.support.social import make_league, socket_status

# The route, what is sent, and the status for the owner and for a member.
API = [
    ("/leagues/{league_id}", None, 200, 200),
    ("/leagues/{league_id}/rename", {"name": "Ours"}, 200, 403),
    ("/leagues/{league_id}/renew", {}, 200, 403),
    ("/leagues/{league_id}/remove", {"player": "Ada"}, 200, 403),
    ("/leagues/{league_id}/hand-over", {"player": "Ada"}, 200, 403),
    ("/leagues/{league_id}/games", {"games": "featured"}, 200, 403),
    ("/leagues/{league_id}/results.csv", None, 200, 200),
    ("/leagues/{league_id}/wall", {}, 200, 403),
    ("/leagues/{league_id}/wall/revoke", {}, 200, 403),
    ("/leagues/{league_id}/chat", {"url": "https://example.org/"}, 422, 403),
    ("/leagues/{league_id}/chat/try", {}, 409, 403),
    ("/leagues/{league_id}/leave", {}, 204, 204),
    ("/leaderboards/fan/{day}?league={league_id}", None, 200, 200),
    ("/seasons/all/all?league={league_id}", None, 200, 200),
    ("/races", {"game": "fan", "league": "{league_id}"}, 201, 201),
]
PAGES = [
    ("/leagues/{league_id}/", None, 200, 200),
    ("/leagues/{league_id}/members/", None, 200, 200),
    ("/leagues/{league_id}/members/", {"action": "rename", "name": "Ours"}, 302, 403),
    ("/leagues/{league_id}/members/", {"action": "renew", "sure": "yes"}, 302, 403),
    ("/leagues/{league_id}/members/", {"action": "remove", "member": "Ada", "sure": "yes"}, 302, 403),
    ("/leagues/{league_id}/members/", {"action": "hand-over", "member": "Ada", "sure": "yes"}, 302, 403),
    ("/leagues/{league_id}/members/", {"action": "leave"}, 200, 200),
    ("/leagues/{league_id}/members/", {"action": "leave", "sure": "yes"}, 302, 302),
    ("/leagues/{league_id}/members/", {"action": "burn"}, 422, 422),
    ("/leagues/{league_id}/history/", None, 200, 200),
    ("/leagues/{league_id}/wall-and-chat/", None, 200, 403),
    ("/leagues/{league_id}/wall-and-chat/", {"action": "wall"}, 302, 403),
    ("{board}?league={league_id}", None, 200, 200),
    ("{seasons}?league={league_id}", None, 200, 200),
    ("/races/new/", {"game": "fan", "league": "{league_id}"}, 302, 302),
]
SOCKETS = ["/leagues/{league_id}", "/leaderboards/fan/{day}?league={league_id}", "/seasons/all/all?league={league_id}"]


@pytest.fixture
def league(owner, member):
    return make_league(owner, member, Visitor().sign_up("Ada"))


@pytest.fixture
def outsiders(league, owner):
    """An account with a league of its own, a removed member, a guest who has played, and a passer-by."""
    stranger, removed, guest = Visitor().sign_up(), Visitor().sign_up(), Visitor()
    make_league(stranger, name="Another")
    removed.post("/leagues/join", {"invite": league["invite"]})
    owner.post(f"/leagues/{league['id']}/remove", {"player": removed.name})
    guest.start("fan", "practice", number=1)
    return [stranger, removed, guest, Visitor()]


def ask(visitor, route, league_id):
    """What it changes is taken back."""
    path, body, *_ = route
    pages = {"board": reverse("board", args=["fan", today()]), "seasons": reverse("seasons")}
    path = path.format(league_id=league_id, day=today(), **pages)
    body = body and {key: value.format(league_id=league_id) for key, value in body.items()}
    with transaction.atomic():
        if route in API:
            response = visitor.get(path) if body is None else visitor.post(path, body)
        else:
            response = visitor.client.get(path, follow=True) if body is None else visitor.submit(path, **body)
        transaction.set_rollback(True)
    return response


def test_the_tables_above_name_every_route_of_a_league():
    routes = {
        f"/{route.removeprefix('api/v1/')}" for route in every_route() if "league_id" in route and " " not in route
    }
    routes = {re.sub(r"<[\w:]+>", "{league_id}", route) for route in routes}
    assert routes == {path for path, *_ in API + PAGES if path.startswith("/leagues/")}


def test_the_owner_may_do_everything_and_a_member_all_but_manage(dailies, league, owner, member):
    for route in API + PAGES:
        assert [ask(visitor, route, league["id"]).status_code for visitor in (owner, member)] == [*route[2:]], route


def test_an_outsider_gets_the_404_of_a_league_that_does_not_exist(dailies, league, outsiders):
    for visitor in outsiders:
        for route in API + PAGES:
            response = ask(visitor, route, league["id"])
            assert (response.status_code, league["name"] in response.text) == (404, False), route
            if route in API:
                assert response.json() == ask(visitor, route, uuid4()).json()
        assert league["id"] not in visitor.get("/leagues").text + visitor.client.get("/leagues/").text


def test_sockets_open_for_members_and_are_404_to_outsiders(site, league, owner, member, outsiders):
    for path in SOCKETS:
        path = path.format(league_id=league["id"], day=today())
        statuses = [socket_status(site, visitor, path) for visitor in (owner, member, *outsiders)]
        assert statuses == [200, 200, 404, 404, 404, 404], path
