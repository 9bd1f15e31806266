"""What every route shares: whose attempt it is, the shape of a refusal, its language and the limits."""

import json
from uuid import uuid4

import pytest
from ninja import Schema

from games.api.schemas import AttemptOut, ReviewOut, TipOut, TodayOut
from kabale import throttle
from tests.support.playing import Visitor, refusal

PRACTICE = {"game": "fan", "mode": "practice", "number": 1}


def raw_post(visitor, body, **headers):
    headers = {"X-CSRFToken": visitor.client.cookies["csrftoken"].value, **headers}
    return visitor.client.post("/api/v1/attempts", body, content_type="application/json", headers=headers)


@pytest.mark.parametrize("route", ["", "/review", "/moves", "/tip", "/retry"])
def test_someone_elses_attempt_reads_like_one_that_does_not_exist(guest, route):
    mine, other = guest.start("fan")["id"], Visitor().sign_up()

    def ask(visitor, attempt):
        path = f"/attempts/{attempt}{route}"
        return visitor.get(path) if route in ("", "/review") else visitor.post(path, {"at": 0, "moves": ["resign"]})

    replies = [ask(other, mine), ask(Visitor(), mine), ask(guest, uuid4()), ask(guest, "1%00")]
    assert {refusal(reply) for reply in replies} == {(404, "not_found")}
    assert len({reply.text for reply in replies}) == 1


def test_a_post_needs_the_csrf_token(guest):
    assert refusal(raw_post(guest, PRACTICE, **{"X-CSRFToken": ""})) == (403, "csrf")
    assert refusal(raw_post(guest, PRACTICE, Origin="https://example.org")) == (403, "csrf")


@pytest.mark.parametrize("body", ["{", b"\xff", "[" * 60_000, '{"number": ' + "9" * 5000 + "}"], ids=range(4))
def test_a_body_that_is_not_json_is_400(guest, body):
    assert refusal(raw_post(guest, body)) == (400, "unreadable")


@pytest.mark.parametrize("body", ["", "[]", "null", '"fan"', "7"])
def test_a_body_that_is_not_an_object_is_422(guest, body):
    assert refusal(raw_post(guest, body)) == (422, "invalid")


def test_no_depth_of_a_deal_crashes_the_site(guest):
    for depth in range(700, 1000, 10):
        body = '{"game": "fan", "mode": "custom", "deal": {"fans": ' + "[" * depth + "]" * depth + "}}"
        assert refusal(raw_post(guest, body)) in {(400, "unreadable"), (422, "invalid")}


def test_a_body_holds_64_kb(guest):
    full = json.dumps(PRACTICE).ljust(64 * 1024)
    assert raw_post(guest, full).status_code == 201
    assert refusal(raw_post(guest, full + " ")) == (413, "too_large")


def test_an_unknown_address_or_method_is_refused_in_the_same_shape(guest):
    assert refusal(guest.get("/nothing")) == (404, "not_found")
    assert refusal(guest.client.get("/api/v2/daily")) == (404, "not_found")
    assert refusal(guest.send("DELETE", "/attempts")) == (405, "wrong_method")
    assert refusal(guest.get("/daily/fan/yesterday")) == (422, "invalid")


def test_too_many_starts_are_429_with_the_time_to_wait(guest, dailies, settings, time_machine):
    time_machine.move_to(dailies["fan"].opens_at, tick=False)
    guest.start("fan")
    settings.KABALE_RATE_LIMITS = True
    for _start in range(throttle.PER_MINUTE["start"]):
        guest.start("fan")
    response = guest.post("/attempts", PRACTICE)
    assert (*refusal(response), response["Retry-After"]) == (429, "too_many", "60")


@pytest.mark.parametrize(
    ("headers", "message"),
    [
        ({}, "J♣ goes only on Q♣"),
        ({"X-Indexes": "da"}, "Kn♣ goes only on D♣"),
        ({"Accept-Language": "da"}, "Kn♣ kan kun lægges på D♣"),
        ({"X-Language": "da", "X-Indexes": "en"}, "J♣ kan kun lægges på Q♣"),
        ({"X-Language": "da", "X-Indexes": "fr"}, "Kn♣ kan kun lægges på D♣"),
    ],
)
def test_a_refusal_is_in_the_players_language_with_the_indexes_they_chose(guest, headers, message):
    cards = [rank + suit for suit in "CDHS" for rank in "9TJQKA2345678"]
    attempt = guest.start("fan", "custom", deal={"fans": [cards[start : start + 3] for start in range(0, 52, 3)]})
    response = guest.post(f"/attempts/{attempt['id']}/moves", {"at": 0, "moves": ["t1-t2"]}, headers)
    assert response.json()["error"]["message"] == message


def test_no_two_schemas_share_a_name_and_so_a_place_in_the_published_schema(guest):
    published = guest.get("/openapi.json").json()["components"]["schemas"]

    def below(schema):
        return set(schema.__subclasses__()).union(*map(below, schema.__subclasses__()))

    names = [schema.__name__ for schema in below(Schema) if schema.__name__ in published]
    assert "LineOut" in names
    assert sorted(names) == sorted(set(names))


def test_the_schema_is_served_and_says_what_the_routes_send(guest):
    assert "/api/v1/attempts/{attempt_id}/moves" in guest.get("/openapi.json").json()["paths"]
    attempt = guest.start("fan")
    replies = {AttemptOut: attempt, TipOut: guest.tip(attempt).json(), TodayOut: guest.get("/daily").json()}
    guest.play(attempt, "resign")
    replies[ReviewOut] = guest.get(f"/attempts/{attempt['id']}/review").json()
    for schema, reply in replies.items():
        assert set(schema.model_validate(reply).model_dump()) == set(reply)
