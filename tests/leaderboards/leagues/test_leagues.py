import pytest

from accounts.models import Player
from accounts.signals import erasure_requested, export_requested
from leaderboards.leagues import services
from leaderboards.leagues.models import League
from tests.support.playing import Visitor
from tests.support.social import make_league


def join(visitor, invite):
    return visitor.post("/leagues/join", {"invite": invite})


def test_a_league_lists_its_members_in_the_order_of_joining(league, member):
    assert (league["name"], league["owner"], league["members"]) == ("The Office", "Åse", ["Åse", "Søren"])
    assert member.get("/leagues").json() == {"leagues": [{"id": league["id"], "name": "The Office"}]}


def test_joining_again_or_by_the_whole_link_changes_nothing(league, member):
    assert join(member, league["invite"]).json() == league
    assert join(member, f" {league['invite_url']}\n").json() == league


def test_a_guest_is_told_to_sign_in(league):
    guest = Visitor()
    guest.start("fan", "practice", number=1)
    assert guest.post("/leagues", {"name": "Mine"}).status_code == 401
    assert join(guest, league["invite"]).status_code == 401


@pytest.mark.parametrize("invite", ["", "0" * 24, "\x00", "\ud800", "f" * 9000])
def test_a_wrong_invitation_is_404(member, invite):
    assert join(member, invite).status_code == 404


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "a\x00b", "\ud800", "a\u202eb", "\u3164", "\u200d", "\u0301"])
def test_a_name_that_cannot_be_shown_is_refused(owner, name):
    assert owner.post("/leagues", {"name": name}).status_code == 422
    assert not League.objects.exists()


@pytest.mark.parametrize(
    ("typed", "kept"), [("  Ka\u030agen \n 7.b ", "Kågen 7.b"), ("👨‍👩‍👧", "👨‍👩‍👧"), ("x" * 40, "x" * 40), ("♥️", "♥️")]
)
def test_a_name_is_tidied_and_may_hold_emoji(owner, typed, kept):
    assert owner.post("/leagues", {"name": typed}).json()["name"] == kept


def test_a_renewed_link_replaces_the_old_one(league, owner):
    renewed, newcomer = owner.post(f"/leagues/{league['id']}/renew").json(), Visitor().sign_up()
    assert join(newcomer, league["invite"]).status_code == 404
    assert join(newcomer, renewed["invite"]).status_code == 200


def test_a_removed_member_is_out_and_comes_back_only_by_a_new_link(league, owner, member):
    path = f"/leagues/{league['id']}"
    assert owner.post(f"{path}/remove", {"player": "Søren"}).json()["members"] == ["Åse"]
    assert member.get(path).status_code == 404
    assert join(member, league["invite"]).status_code == 404
    assert join(Visitor().sign_up(), league["invite"]).status_code == 200
    assert join(member, owner.post(f"{path}/renew").json()["invite"]).status_code == 200


def test_one_who_left_can_come_back_by_the_same_link(league, member):
    assert member.post(f"/leagues/{league['id']}/leave").status_code == 204
    assert join(member, league["invite"]).status_code == 200


@pytest.mark.parametrize(("action", "name"), [("remove", "Åse"), ("remove", "\x00"), ("hand-over", "stranger")])
def test_the_owner_cannot_remove_themselves_or_name_an_outsider(league, owner, action, name):
    Visitor().sign_up("stranger")
    assert owner.post(f"/leagues/{league['id']}/{action}", {"player": name}).status_code == 422
    assert owner.get(f"/leagues/{league['id']}").json() == league


def test_handing_over_moves_the_owners_powers(league, owner, member):
    path = f"/leagues/{league['id']}"
    assert owner.post(f"{path}/hand-over", {"player": "søren"}).json()["owner"] == "Søren"
    assert owner.post(f"{path}/rename", {"name": "Mine"}).status_code == 403
    assert member.post(f"{path}/rename", {"name": "Ours"}).json()["name"] == "Ours"


def test_a_league_passes_to_its_oldest_member_and_goes_with_its_last(league, owner, member):
    path, newest = f"/leagues/{league['id']}", Visitor().sign_up("Ada")
    join(newest, league["invite"])
    owner.post(f"{path}/leave")
    assert member.get(path).json()["owner"] == "Søren"
    member.post(f"{path}/leave")
    newest.post(f"{path}/leave")
    assert not League.objects.exists()


def test_an_owner_who_deletes_the_account_leaves_the_league_to_the_others(league, owner, member):
    make_league(owner, name="Only me")
    erasure_requested.send(Player, player=owner.player)
    shown = member.get(f"/leagues/{league['id']}").json()
    assert (shown["owner"], shown["members"], League.objects.count()) == ("Søren", ["Søren"], 1)


def test_the_export_lists_a_players_leagues(league, member):
    (leagues,) = [
        part["leagues"] for _, part in export_requested.send(Player, player=member.player) if "leagues" in part
    ]
    assert [(entry["id"], entry["name"], entry["owner"]) for entry in leagues] == [(league["id"], "The Office", False)]


def test_the_limits_on_members_and_leagues_are_stated(league, member, monkeypatch):
    monkeypatch.setattr(services, "MAX_MEMBERS", 2)
    monkeypatch.setattr(services, "MAX_LEAGUES_A_PLAYER", 1)
    assert join(Visitor().sign_up(), league["invite"]).json()["error"]["message"] == "A league has room for 2 members."
    assert member.post("/leagues", {"name": "More"}).json()["error"]["code"] == "too_many_leagues"
    assert League.objects.count() == 1
