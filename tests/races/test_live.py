import json
from datetime import timedelta

from django.utils import timezone
from django.utils.dateparse import parse_datetime

from races import services
from tests.support.playing import Visitor
from tests.support.social import (
    A_CARD,
    A_MOVE,
    Group,
    heard,
    make_league,
    open_socket,
    socket_status,
    solution_of,
    until_cards_up,
)


def cards_up(message):
    return [line["cards_up"] for line in message["players"]]


def test_the_socket_follows_a_race_from_its_lobby_to_the_rematch_and_names_no_card(site, monkeypatch):
    monkeypatch.setattr(services, "COUNTDOWN", timedelta(seconds=0.5))
    host, rival = Visitor(), Visitor()
    group, messages = Group(host), []

    def hear(wanted):
        return heard(socket, lambda message: messages.append(message) or wanted(message))

    with open_socket(site, host, group.path) as socket:
        assert hear(bool) == {"type": "race", **group.seen_by(host)}
        rival.post(f"{group.path}/join")
        hear(lambda race: len(race["players"]) == 2)
        host.post(f"{group.path}/start")
        begun = hear(lambda race: race["attempt"])
        assert begun["status"] == "running"
        assert timezone.now() >= parse_datetime(begun["starts_at"])
        theirs = rival.play(rival.reload({"id": group.seen_by(rival)["attempt"]}), *until_cards_up("fan", 3))
        hear(lambda race: cards_up(race) == [0, 3])
        rival.play(theirs, *solution_of("fan")[len(theirs["log"]) :])
        hear(lambda race: race["players"][1]["status"] == "won")
        host.play(host.reload({"id": begun["attempt"]}), "resign")
        assert cards_up(hear(lambda race: race["status"] == "over")) == [52, 0]
        rematch = rival.post(f"{group.path}/rematch").json()
        hear(lambda race: race["rematch"] == rematch["id"])
    text = json.dumps(messages)
    assert not A_CARD.search(text)
    assert not A_MOVE.search(text)
    assert theirs["id"] not in text


def test_the_socket_names_no_attempt_during_the_countdown(site, monkeypatch):
    monkeypatch.setattr(services, "COUNTDOWN", timedelta(hours=1))
    group = Group()
    group.host.post(f"{group.path}/start")
    with open_socket(site, group.host, group.path) as socket:
        race = heard(socket)
    assert (race["status"], race["attempt"], bool(race["starts_at"])) == ("waiting", None, True)


def test_a_latecomer_watches_until_the_time_runs_out_with_nobody_moving(site):
    group = Group()
    group.host.play(group.begin()[0], *until_cards_up("fan", 2))
    group.let_pass(services.TIME_LIMIT - timedelta(seconds=2.5))
    with open_socket(site, Visitor(), group.path) as socket:
        race = heard(socket, lambda race: race["status"] == "over")
    assert (cards_up(race), race["seat"], race["attempt"]) == ([2, 0], None, None)


def test_the_socket_of_a_leagues_race_is_404_outside_the_league(site):
    owner, member = Visitor().sign_up(), Visitor().sign_up()
    group = Group(owner, league=make_league(owner, member)["id"])
    visitors = (owner, member, Visitor().sign_up(), Visitor())
    assert [socket_status(site, visitor, group.path) for visitor in visitors] == [200, 200, 404, 404]
    assert socket_status(site, owner, "/races/7") == 404
