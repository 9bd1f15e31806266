"""A race that somebody has won or left, and what the racers are told meanwhile."""

from datetime import timedelta

import pytest

from races.tasks import end_idle_races
from tests.support.boards import clock
from tests.support.playing import Visitor, refusal
from tests.support.social import Group, solution_of, until_cards_up

__all__ = ["clock"]


@pytest.fixture
def group(clock):
    return Group(*(Visitor().sign_up(name) for name in ("Ada", "Bo", "Cy")))


def status_after(group, clock, **time):
    clock.shift(timedelta(**time))
    end_idle_races()
    return group.seen_by(group.host)["status"]


def test_it_ends_when_somebody_has_won_and_the_rest_have_been_idle_for_two_minutes(group, clock):
    (ada, bo, _), (first, second, _) = group.visitors, group.begin()
    assert status_after(group, clock, minutes=3) == "running"
    ada.play(first, *solution_of("fan"))
    assert status_after(group, clock, seconds=10) == "running"
    second = bo.play(second, *until_cards_up("fan", 3))
    assert status_after(group, clock, seconds=110) == "running"
    assert status_after(group, clock, seconds=11) == "over"
    assert group.lines("rank", "player", "status", "cards_up") == [
        (1, "Ada", "won", 52),
        (2, "Bo", "ended", 3),
        (3, "Cy", "ended", 0),
    ]
    assert refusal(bo.offer(second, second["legal"][0])) == (409, "over")
    assert ada.get(f"/attempts/{first['id']}/review").status_code == 200
    assert ada.get(f"{group.path}/replays/{group.lines('seat')[1][0]}").status_code == 200


def test_giving_up_is_no_win_and_ends_nobody_elses_game(group, clock):
    group.host.play(group.begin()[0], "resign")
    assert status_after(group, clock, minutes=10) == "running"


def test_each_finisher_is_told_at_once_and_the_rematch_gathers_meanwhile(group, clock):
    (ada, bo, cy), (first, second, _) = group.visitors, group.begin()
    clock.shift(timedelta(seconds=90))
    ada.play(first, *solution_of("fan"))
    bo.play(second, *until_cards_up("fan", 2), "resign")
    assert "You won, in 1:3" in ada.client.get(group.page).text
    assert "You got 2 cards up" in bo.client.get(group.page).text
    rematch = ada.post(f"{group.path}/rematch").json()["id"]
    assert "Join the rematch" in bo.client.get(group.page).text
    assert [line["player"] for line in bo.post(f"{group.path}/rematch").json()["players"]] == ["Ada", "Bo"]
    assert refusal(cy.post(f"{group.path}/rematch")) == (409, "not_over")
    assert (group.seen_by(cy)["status"], group.seen_by(cy)["rematch"]) == ("running", rematch)


def test_an_old_race_offers_no_rematch_that_is_over(group, clock):
    ada, bo, _ = group.finish().visitors
    [rematch] = {visitor.post(f"{group.path}/rematch").json()["id"] for visitor in (ada, bo)}
    ada.post(f"/races/{rematch}/start")
    assert "Watch the rematch" in ada.client.get(group.page).text
    clock.shift(timedelta(minutes=16))
    assert group.seen_by(ada)["rematch"] is None
    assert rematch not in ada.client.get(group.page).text
    another = ada.post(f"{group.path}/rematch").json()
    assert (another["status"], another["id"] != rematch) == ("waiting", True)


def test_one_whom_the_host_removes_is_told_and_one_who_leaves_is_not(group):
    ada, bo, cy = group.visitors
    ada.post(f"{group.path}/remove", {"seat": group.seen_by(bo)["seat"]})
    cy.post(f"{group.path}/leave")

    def told():
        return [visitor.name for visitor in group.visitors if "has removed you" in visitor.client.get(group.page).text]

    assert told() == ["Bo"]
    for button in ("join", "leave"):
        bo.post(f"{group.path}/{button}")
    assert told() == []
