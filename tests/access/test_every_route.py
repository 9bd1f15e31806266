import pytest
from django.urls import path

from config import urls
from tests.access.entries import ENTRIES
from tests.access.entry import SIGN_IN
from tests.access.routes import every_route, routes_reached
from tests.access.trying import send
from tests.access.world import ADDRESS, LEAGUE, NAMES, TOKEN_LABEL, World
from tests.support.chats import SLACK
from tests.support.playing import Visitor
from tests.support.provider import provider
from tests.support.social import known_race_deals

__all__ = ["provider"]
WEBHOOK_SECRET = SLACK.rpartition("/")[2]
REFUSED = (SIGN_IN, 401, 403, 404, 409)


@pytest.fixture
def world(site, dailies, provider, settings, monkeypatch):
    settings.ACCOUNT_REAUTHENTICATION_TIMEOUT = 3600
    known_race_deals(monkeypatch)
    return World(dailies)


def secrets_from(role, entry):
    """What is the owner's alone. An invitation or a wall shows its league, and the admin shows addresses."""
    if role == "owner":
        return [WEBHOOK_SECRET]
    invited, in_admin = "/join" in entry.address and "/leagues" in entry.address, entry.address.startswith("/admin/")
    return [
        WEBHOOK_SECRET,
        TOKEN_LABEL,
        *([] if invited or "{wall}" in entry.address else [LEAGUE]),
        *([] if in_admin and role == "staff" else [ADDRESS]),
    ]


def test_every_route_answers_guest_owner_other_player_and_staff_as_its_entry_says(world, site):
    reached, faults = set(), []
    for entry in ENTRIES:
        reached |= routes_reached(entry.method, entry.address.format_map(world.things))
        for (role, visitor), expected in zip(world.visitors.items(), entry.outcomes, strict=True):
            answer, asked = send(entry, visitor, world.things, site), f"{entry.method} {entry.address} as {role}"
            if answer.outcome != expected:
                faults.append(f"{asked}: {answer.outcome}, not {expected}")
            if expected in REFUSED and set(answer.tables_written) - {"accounts_session"}:
                faults.append(f"{asked}: refused, yet wrote to {answer.tables_written}")
            faults += [f"{asked}: shows {secret}" for secret in secrets_from(role, entry) if secret in answer.text]
    faults += [f"{route} has no entry in tests/access/entries/" for route in sorted(every_route() - reached)]
    assert not faults, "\n".join(faults)


def test_a_route_that_is_added_is_noticed():
    before = every_route()
    urls.urlpatterns.append(path("new/<int:number>/", print))
    try:
        assert every_route() - before == {"new/<int:number>/"}
    finally:
        urls.urlpatterns.pop()


def test_looking_at_any_page_stores_no_row(world, site):
    looks = [entry for entry in ENTRIES if entry.method == "GET" and entry.address != "{reset_link}"]
    newcomer = Visitor()
    written = {entry.address: send(entry, newcomer, world.things, site).tables_written for entry in looks}
    assert {address: tables for address, tables in written.items() if tables} == {}


def test_by_invitation_a_guest_can_neither_play_nor_see_a_name_and_a_member_can(world, site, settings):
    settings.KABALE_SIGNUP, faults = "invite", []
    for entry in ENTRIES:
        answer, asked = send(entry, world.visitors["guest"], world.things, site), f"{entry.method} {entry.address}"
        if "{confirmation}" not in entry.address:  # which only the owner of the mailbox has
            faults += [f"{asked}: shows {name}" for name in NAMES if name in answer.text and name not in entry.address]
        if "games_attempt" in answer.tables_written and entry.address != "/accounts/delete/":
            faults.append(f"{asked}: plays")
        if (
            entry.method == "SOCKET"
            and "{wall}" not in entry.address  # which the organiser has not allowed
            and send(entry, world.visitors["owner"], world.things, site)[0] != entry.outcomes[1]
        ):
            faults.append(f"{asked}: is not the same for a member")
    assert not faults, "\n".join(faults)
    member, guest = world.visitors["other"], world.visitors["guest"]
    assert "Oline" in member.get(f"/leaderboards/fan/{world.things['day']}").text
    assert member.start("fan")["status"] == "playing"
    assert guest.client.get("/players/Oline/").status_code == guest.client.get("/players/Nobody/").status_code
    assert [guest.client.get(path).status_code for path in ("/messages/da.js", "/manifest/da.webmanifest")] == [200] * 2
