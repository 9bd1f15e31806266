import json
from datetime import timedelta

import pytest
from django.db import connection

from accounts.models import Player
from accounts.services.personal_data import export
from accounts.signals import erasure_requested
from games.engine.catalog import GAMES
from games.engine.parsing import read_deal
from games.engine.playthrough import replay
from games.models import Attempt
from games.solvers import vouching
from games.tasks import close_days
from leaderboards.models import Result
from races import services
from races.models import Race
from tests.support.playing import Visitor, vouched_deal
from tests.support.social import A_CARD, A_MOVE, Group, solution_of, until_cards_up


def export_of(player):
    with export(player) as file:
        return json.load(file)


@pytest.mark.parametrize("game", GAMES)
def test_every_game_is_raced_on_one_deal_through_the_ordinary_routes(game):
    group = Group(game=game)
    first, second = group.begin()
    assert first["mode"] == "race"
    assert first["number"] is None
    assert first["position"] == second["position"]
    group.visitors[1].play(second, *solution_of(game))
    assert group.seen_by(group.host)["status"] == "running"
    group.host.play(first, "resign")
    assert group.seen_by(group.host)["status"] == "over"
    assert group.lines("rank", "status", "host") == [(1, "won", False), (2, "ended", True)]
    shown = Visitor().get(f"{group.path}/replays/{group.lines('seat')[0][0]}").json()
    assert replay(read_deal(shown, game), shown["moves"]).won


def test_each_race_gets_a_fresh_deal_that_comes_out_found_outside_any_lock(monkeypatch):
    found, depth = [], len(connection.savepoint_ids)

    def find_deal(*arguments):
        assert len(connection.savepoint_ids) == depth
        found.append(vouching.find_deal(*arguments))
        return found[-1]

    monkeypatch.setattr(services, "find_deal", find_deal)
    for group in (Group(), Group()):
        attempt = group.begin()[0]
        assert group.host.play(attempt, *found[-1].solution)["status"] == "won"
    assert found[0].deal != found[1].deal


def test_one_who_leaves_during_the_search_is_not_dealt_in(monkeypatch):
    group = Group()

    def find_deal(game, level, secret):
        group.visitors[1].post(f"{group.path}/leave")
        return vouched_deal(game)

    monkeypatch.setattr(services, "find_deal", find_deal)
    assert group.host.post(f"{group.path}/start").status_code == 409
    assert not Attempt.objects.exists()


def test_no_route_gives_a_card_during_the_countdown(monkeypatch):
    monkeypatch.setattr(services, "COUNTDOWN", timedelta(hours=1))
    host = Visitor().sign_up()
    group = Group(host, Visitor())
    started = host.post(f"{group.path}/start")
    assert (started.json()["status"], started.json()["attempt"]) == ("waiting", None)
    assert started.json()["starts_at"]
    path = f"/attempts/{host.player.attempts.get().pk}"
    refused = [host.get(path), host.get(f"{path}/review"), host.get(f"{path}/share")]
    refused += [host.post(f"{path}/{route}", {"at": 9, "moves": ["resign"]}) for route in ("moves", "retry", "tip")]
    refused += [host.get(f"{group.path}/replays/{started.json()['seat']}")]
    assert {response.status_code for response in refused} == {409}
    texts = [response.text for response in (*refused, started, host.client.get(group.page, follow=True))]
    assert not A_CARD.search("".join([*texts, json.dumps(export_of(host.player), default=str)]))


def test_wins_rank_by_arrival_and_the_rest_by_cards_up_sharing_a_rank():
    group = Group(*(Visitor().sign_up(name) for name in ("slow", "few", "many", "quick", "also")))
    logs = {
        "quick": solution_of("fan"),
        "slow": solution_of("fan"),
        "few": [*until_cards_up("fan", 2), "resign"],
        "many": [*until_cards_up("fan", 5), "resign"],
        "also": [*until_cards_up("fan", 5), "resign"],
    }
    seats = {visitor.name: (visitor, attempt) for visitor, attempt in zip(group.visitors, group.begin(), strict=True)}
    for name, log in logs.items():
        visitor, attempt = seats[name]
        visitor.play(attempt, *log)
    assert group.lines("rank", "player", "cards_up") == [
        (1, "quick", 52), (2, "slow", 52), (3, "many", 5), (3, "also", 5), (5, "few", 2),
    ]  # fmt: skip


def test_rivals_and_watchers_see_cards_up_and_no_card_move_or_attempt():
    group = Group()
    first, _ = group.begin()
    group.host.play(first, *until_cards_up("fan", 3))
    for visitor in (group.visitors[1], Visitor()):
        response = visitor.get(group.path)
        assert [line["cards_up"] for line in response.json()["players"]] == [3, 0]
        for text in (response.text, visitor.client.get(group.page, follow=True).text):
            assert not A_CARD.search(text)
            assert not A_MOVE.search(text)
            assert first["id"] not in text
        assert visitor.get(f"/attempts/{first['id']}").status_code == 404


def test_there_is_no_tip_and_a_turn_cannot_be_undone():
    group = Group(game="calculation")
    turned = group.host.play(group.begin()[0], "turn")
    assert group.host.tip(turned).status_code == 403
    assert group.host.offer(turned, "undo").status_code == 422


def test_one_who_resigns_learns_nothing_until_the_others_have_finished():
    quitter = Visitor().sign_up()
    group = Group(quitter, Visitor(), game="calculation")
    mine, theirs = group.begin()
    quitter.play(mine, "resign")

    def statuses():
        replays = [quitter.get(f"{group.path}/replays/{seat}") for (seat,) in group.lines("seat")]
        pages = [quitter.client.get(f"{group.page}replays/{seat}/") for (seat,) in group.lines("seat")]
        own = [quitter.get(f"/attempts/{mine['id']}/review"), quitter.post(f"/attempts/{mine['id']}/retry", {"at": 0})]
        return [response.status_code for response in (*replays, *pages, *own)]

    assert statuses() == [409] * 6
    assert export_of(quitter.player)["attempts"] == []
    group.visitors[1].play(theirs, "resign")
    assert statuses() == [200] * 5 + [201]
    assert "stock" in export_of(quitter.player)["attempts"][0]


def test_after_fifteen_minutes_it_is_over_and_the_sweep_scores_it_without_anybody_asking():
    group = Group()
    first, second = group.begin()
    second = group.visitors[1].play(second, *until_cards_up("fan", 4))
    group.let_pass(timedelta(minutes=14))
    close_days()
    assert group.seen_by(group.host)["status"] == "running"
    group.let_pass(timedelta(minutes=1))
    before_the_sweep = group.lines("rank", "cards_up", "status")
    assert before_the_sweep == [(1, 4, "ended"), (2, 0, "ended")]
    close_days()
    race = Race.objects.get()
    assert race.ended_at == race.closes_at
    assert set(Attempt.objects.values_list("status", flat=True)) == {"ended"}
    assert group.lines("rank", "cards_up", "status") == before_the_sweep
    assert group.host.offer(first, first["legal"][0]).status_code == 409


def test_a_won_race_touches_no_board_or_streak(dailies):
    host = Visitor().sign_up()
    group = Group(host, Visitor())
    host.play(group.begin()[0], *solution_of("fan"))
    assert not Result.objects.exists()
    assert host.get("/me").json()["streak"] == 0


def test_a_guest_who_signs_up_in_the_middle_plays_on_under_their_name():
    group = Group()
    attempt = group.host.play(group.begin()[0], *solution_of("fan")[:5])
    group.host.sign_up("Åse")
    assert group.seen_by(group.host)["attempt"] == attempt["id"]
    group.host.play(attempt, *solution_of("fan")[5:])
    assert group.lines("player", "guest", "status")[0] == ("Åse", False, "won")


def test_a_guest_who_signs_in_as_another_racer_keeps_the_accounts_seat_only():
    account, guest = Visitor().sign_up("Åse"), Visitor()
    gathering, under_way = Group(account, guest), Group(account, guest)
    own, _ = under_way.begin()
    guest.sign_in("Åse")
    assert gathering.lines("player") == [("Åse",)]
    assert under_way.lines("guest", "status") == [(False, "playing"), (True, "ended")]
    assert under_way.seen_by(guest)["attempt"] == own["id"]


def test_the_export_lists_a_players_races():
    group = Group(Visitor().sign_up(), Visitor())
    attempt = group.begin()[0]
    (race,) = export_of(group.host.player)["races"]
    assert (race["id"], race["game"], race["attempt"]) == (group.id, "fan", attempt["id"])


def test_an_erased_account_leaves_lobbies_gives_up_and_keeps_a_nameless_rank():
    stays, goes = Visitor(), Visitor().sign_up()
    gathering, under_way = Group(stays, goes), Group(stays, goes)
    mine, theirs = under_way.begin()
    goes.play(theirs, *until_cards_up("fan", 2))
    erasure_requested.send(Player, player=goes.player)
    Player.objects.filter(username=goes.name).update(username=None)
    assert len(gathering.lines("player")) == 1
    stays.play(mine, "resign")
    assert under_way.lines("rank", "player")[0] == (1, None)
    assert "Deleted player" in stays.client.get(under_way.page).text


@pytest.mark.parametrize("seat", [0, -1, 10**30])
def test_a_seat_that_is_not_in_the_race_has_no_replay(seat):
    other, group = Group(), Group().finish()
    other.begin()
    for number in (seat, other.lines("seat")[0][0]):
        assert group.host.get(f"{group.path}/replays/{number}").status_code == 404
        assert group.host.client.get(f"{group.page}replays/{number}/").status_code == 404
