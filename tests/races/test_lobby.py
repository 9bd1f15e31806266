from datetime import timedelta

import pytest
from django.utils import timezone, translation

from accounts.models import Player
from games.models import Attempt
from races.models import Race, Racer
from races.services import HOST_IS_AWAY_AFTER, MAX_RACERS, new_alias
from races.tasks import sweep_races
from tests.support.playing import Visitor
from tests.support.social import Group, make_league


def code(response):
    return response.status_code, response.json()["error"]["code"]


def test_a_lobby_lists_accounts_by_name_and_guests_under_generated_names():
    group = Group(Visitor().sign_up("Søren"), Visitor())
    race = group.seen_by(group.host)
    assert (race["status"], race["attempt"], race["starts_at"]) == ("waiting", None, None)
    host, guest = race["players"]
    assert (host["player"], host["guest"], host["host"], host["rank"]) == ("Søren", False, True, None)
    assert (len(guest["player"].split()), guest["guest"], guest["host"]) == (2, True, False)


@pytest.mark.parametrize("language", ["en", "da"])
def test_no_two_guests_in_a_full_race_share_an_animal(language):
    names = []
    with translation.override(language):
        for _ in range(MAX_RACERS):
            names.append(new_alias(names))
    assert len({name.split()[1] for name in names}) == MAX_RACERS


def test_joining_twice_takes_one_seat():
    group = Group()
    assert len(group.visitors[1].post(f"{group.path}/join").json()["players"]) == 2


def test_the_seventeenth_is_turned_away_and_may_watch():
    group, late = Group(*(Visitor() for _ in range(16))), Visitor()
    assert code(late.post(f"{group.path}/join")) == (409, "race_full")
    assert (len(group.seen_by(late)["players"]), group.seen_by(late)["seat"]) == (16, None)


def test_one_cannot_race_alone():
    group = Group(Visitor())
    assert code(group.host.post(f"{group.path}/start")) == (409, "too_few")


def test_only_the_host_starts_or_frees_a_seat():
    group = Group()
    for visitor in (group.visitors[1], Visitor()):
        assert code(visitor.post(f"{group.path}/start")) == (403, "not_host")
        assert code(visitor.post(f"{group.path}/remove", {"seat": group.lines("seat")[0][0]})) == (403, "not_host")
    seat = group.seen_by(group.visitors[1])["seat"]
    assert len(group.host.post(f"{group.path}/remove", {"seat": seat}).json()["players"]) == 1


def test_a_host_cannot_free_a_seat_in_another_lobby():
    mine, other = Group(), Group()
    mine.host.post(f"{mine.path}/remove", {"seat": other.lines("seat")[1][0]})
    assert len(other.lines("seat")) == 2


def test_when_the_host_leaves_the_next_to_have_joined_is_host():
    first, second, third = Visitor(), Visitor(), Visitor()
    group = Group(first, second, third)
    first.post(f"{group.path}/leave")
    assert code(third.post(f"{group.path}/start")) == (403, "not_host")
    assert second.post(f"{group.path}/start").status_code == 200
    assert Attempt.objects.count() == 2


def test_a_host_who_just_goes_away_lets_the_others_start_until_they_are_back():
    group = Group()

    def go_away():
        Racer.objects.update(seen_at=timezone.now() - HOST_IS_AWAY_AFTER)

    go_away()
    assert group.seen_by(group.visitors[1])["host_away"]
    assert not group.host.post(f"{group.path}/check-in").json()["host_away"]
    go_away()
    assert code(Visitor().post(f"{group.path}/start")) == (403, "not_host")
    assert group.visitors[1].post(f"{group.path}/start").status_code == 200


def test_once_it_has_begun_nobody_joins_or_leaves_and_starting_again_deals_nothing():
    group = Group()
    group.begin()
    assert code(Visitor().post(f"{group.path}/join")) == (409, "started")
    assert code(group.host.post(f"{group.path}/leave")) == (409, "started")
    assert group.host.post(f"{group.path}/join").status_code == 200
    assert group.host.post(f"{group.path}/start").json()["status"] == "running"
    assert Attempt.objects.count() == 2


@pytest.mark.parametrize("game", ["chess", "", "fan\x00", "\ud800", "x" * 9000, 7, None])
def test_an_unknown_game_is_refused(game):
    assert Visitor().post("/races", {"game": game}).status_code == 422
    assert not Race.objects.exists()


@pytest.mark.parametrize("race_id", ["7", "%00", "00000000-0000-0000-0000-000000000000"])
def test_an_unknown_race_is_404_and_stores_no_guest(race_id):
    visitor = Visitor()
    assert visitor.get(f"/races/{race_id}").status_code == 404
    for action in ("join", "leave", "start", "rematch", "check-in"):
        assert visitor.post(f"/races/{race_id}/{action}").status_code == 404
    assert not Player.objects.exists()


def test_a_rematch_is_one_new_lobby_for_the_same_group_under_the_same_names():
    group = Group(game="calculation").finish()
    names = group.lines("player")
    first = group.visitors[1].post(f"{group.path}/rematch").json()
    assert group.seen_by(group.host)["rematch"] == first["id"]
    second = group.host.post(f"{group.path}/rematch").json()
    assert (second["id"], second["game"], second["status"]) == (first["id"], "calculation", "waiting")
    assert [(line["player"],) for line in second["players"]] == names[::-1]


def test_a_rematch_is_for_those_who_raced_and_only_afterwards():
    group = Group()
    assert code(group.host.post(f"{group.path}/rematch")) == (409, "not_over")
    group.finish()
    assert code(Visitor().post(f"{group.path}/rematch")) == (403, "not_a_racer")


def test_a_leagues_race_and_its_rematch_are_404_outside_the_league():
    owner, member, outsider = (Visitor().sign_up() for _ in range(3))
    league = make_league(owner, member)
    assert outsider.post("/races", {"game": "fan", "league": league["id"]}).status_code == 404
    group = Group(member, owner, league=league["id"]).finish()
    seat = group.lines("seat")[0][0]
    rematch = owner.post(f"{group.path}/rematch").json()
    for visitor in (outsider, Visitor()):
        for path in (group.path, f"{group.path}/replays/{seat}", f"/races/{rematch['id']}"):
            assert visitor.get(path).status_code == 404
        assert visitor.client.get(group.page).status_code == 404
        assert visitor.post(f"/races/{rematch['id']}/join").status_code == 404


def test_a_leagues_races_do_not_wait_for_a_removed_member():
    owner, member = Visitor().sign_up(), Visitor().sign_up()
    league = make_league(owner, member)
    gathering, under_way = (Group(owner, member, league=league["id"]) for _ in range(2))
    under_way.begin()
    owner.post(f"/leagues/{league['id']}/remove", {"player": member.name})
    assert gathering.lines("player") == [(owner.name,)]
    assert under_way.lines("status") == [("playing",), ("ended",)]


def test_old_lobbies_and_very_old_races_are_swept_and_their_attempts_stay():
    fresh, stale, raced, ancient = Group(), Group(), Group().finish(), Group().finish()
    for group, hours in ((fresh, 23), (stale, 25), (raced, 59 * 24), (ancient, 61 * 24)):
        Race.objects.filter(pk=group.id).update(created_at=timezone.now() - timedelta(hours=hours))
    sweep_races()
    assert {str(pk) for pk in Race.objects.values_list("pk", flat=True)} == {fresh.id, raced.id}
    assert Attempt.objects.count() == 4
