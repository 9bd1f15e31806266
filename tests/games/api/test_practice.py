"""Practice, which a device may play without the server."""

from uuid import uuid4

import pytest

from games.engine.catalog import GAMES, practice_deal
from games.models import Attempt
from games.solvers.answers import Level
from games.solvers.practice import practice_numbers
from tests.support.playing import Visitor, refusal

pytestmark = pytest.mark.django_db


def begun_offline(visitor, attempt_id, **more):
    return visitor.post("/attempts", {"game": "calculation", "mode": "practice", "number": 7, "id": attempt_id, **more})


def test_a_device_is_given_graded_deals_of_every_game_and_level():
    deals = Visitor().get("/practice").json()["deals"]
    assert {(each["deal"]["game"], each["level"]) for each in deals} == {(g, level) for g in GAMES for level in Level}
    for each in deals:
        game = each["deal"]["game"]
        assert each["number"] in practice_numbers(game, Level(each["level"]))
        assert each["deal"] == practice_deal(game, each["number"]).to_json()


def test_a_game_begun_offline_is_stored_once_and_replayed_in_one_request():
    guest, attempt_id = Visitor(), str(uuid4())
    replies = [begun_offline(guest, attempt_id, played_ms=60_000) for _twice in range(2)]
    assert [(reply.status_code, reply.json()["id"]) for reply in replies] == [(201, attempt_id), (200, attempt_id)]
    assert refusal(guest.offer(replies[0].json(), "turn", "turn")) == (422, "illegal")
    assert guest.offer(replies[0].json(), "turn", "h-w1", "turn", "h-w2").json()["score"]["moves"] == 2
    assert Attempt.objects.get().time_ms >= 60_000


def test_an_id_that_is_another_games_opens_nothing(dailies):
    guest = Visitor()
    for taken in (guest.start("calculation"), Visitor().start("calculation", "practice", number=7)):
        assert refusal(begun_offline(guest, taken["id"])) == (404, "not_found")


def test_only_practice_is_sent_its_deal(dailies):
    guest = Visitor()
    assert guest.start("calculation", "practice", number=7)["deal"] == practice_deal("calculation", 7).to_json()
    daily = guest.play(guest.start("calculation"), "resign")
    again = guest.post(f"/attempts/{daily['id']}/retry", {"at": 0}).json()
    assert (daily["deal"], again["deal"]) == (None, None)
