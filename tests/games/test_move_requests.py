"""What the route for moves answers to each kind of request and sender, and that a refusal stores nothing."""

from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone

from accounts.models import Player, Session
from games.models import Attempt
from kabale import throttle
from tests.support.playing import Visitor

MULTIPART = "multipart/form-data; boundary=x"
FORM = '--x\r\nContent-Disposition: form-data; name="at"\r\n\r\n2\r\n--x--\r\n'


def changing_player(**fields):
    return lambda move, settings: Player.objects.update(**fields)


def sending(**changes):
    return lambda move, settings: move.update(changes)


def with_header(name, value):
    return lambda move, settings: move["headers"].update({name: value})


def with_cookie(name, value):
    return lambda move, settings: move["cookies"].load({name: value})


def with_setting(name, value):
    return lambda move, settings: setattr(settings, name, value)


def anothers_attempt(move, settings):
    move["id"] = Visitor().start("fan")["id"]


def session_ended(move, settings):
    Session.objects.all().delete()


def session_expired(move, settings):
    Session.objects.update(expire_date=timezone.now() - timedelta(seconds=1))


def session_forged(move, settings):
    Session.objects.update(session_data="e30:forged")


def key_replaced(move, settings):
    settings.SECRET_KEY = "another key"


def key_rotated(move, settings):
    settings.SECRET_KEY, settings.SECRET_KEY_FALLBACKS = "another key", [settings.SECRET_KEY]


# What differs from a plain move, and the status for an account and for a guest.
CASES = {
    "nothing": (sending(), 200, 200),
    "an illegal move": (sending(body={"at": 2, "moves": ["t1-t1"]}), 422, 422),
    "no move": (sending(body={"at": 2, "moves": []}), 422, 422),
    "out of step": (sending(body={"at": 9, "moves": ["resign"]}), 409, 409),
    "the end": (sending(body={"at": 2, "moves": ["resign"]}), 200, 200),
    "a wrong shape": (sending(body={"at": "2", "moves": ["resign"]}), 422, 422),
    "no JSON": (sending(body="{"), 400, 400),
    "a form": (sending(body=FORM, kind=MULTIPART), 400, 400),
    "JSON that is called a form": (sending(kind=MULTIPART, body='{"at": 2, "moves": ["resign"]}'), 200, 200),
    "a form with no boundary": (sending(body=FORM, kind="multipart/form-data"), 400, 400),
    "deep JSON": (sending(body="[" * 30_000), 400, 400),
    "no such id": (sending(id="-" * 36), 404, 404),
    "another's attempt": (anothers_attempt, 404, 404),
    "a wrong CSRF token": (with_header("X-CSRFToken", "x" * 32), 403, 403),
    "another origin": (with_header("Origin", "http://elsewhere.example"), 403, 403),
    "another host": (with_setting("ALLOWED_HOSTS", ["kabale.example"]), 400, 400),
    "a bad token": (with_header("Authorization", "Bearer nothing"), 401, 401),
    "an unknown session": (with_cookie("sessionid", "x" * 32), 404, 200),
    "a forged guest": (with_cookie("guest", "0" * 32), 200, 404),
    "a new password": (changing_player(password="changed"), 404, 200),
    "a closed account": (changing_player(is_active=False), 404, 200),
    "a session that was ended": (session_ended, 404, 200),
    "a session that has expired": (session_expired, 404, 200),
    "a forged session": (session_forged, 404, 200),
    "a new secret key": (key_replaced, 404, 404),
    "a rotated secret key": (key_rotated, 200, 200),
    "members only": (with_setting("KABALE_SIGNUP", "invite"), 200, 401),
}


@pytest.mark.parametrize("is_guest", [False, True])
@pytest.mark.parametrize("case", CASES)
def test_a_move_is_stored_only_if_the_request_and_its_sender_are_sound(dailies, settings, time_machine, case, is_guest):
    time_machine.move_to(timezone.now(), tick=False)
    visitor = Visitor() if is_guest else Visitor().sign_up()
    attempt = visitor.start("fan")
    entry, cookies = attempt["legal"][0], visitor.client.cookies
    visitor.play(attempt, entry, "undo")  # so that whatever is remembered of a good sign-in has been
    headers = {"X-CSRFToken": cookies["csrftoken"].value, "X-Language": "da"}
    move = {"id": attempt["id"], "body": {"at": 2, "moves": [entry]}, "headers": headers, "cookies": cookies}
    change, *statuses = CASES[case]
    change(move, settings)

    client = Client(enforce_csrf_checks=True)
    client.cookies.load({name: cookie.value for name, cookie in cookies.items()})
    path, kind = f"/api/v1/attempts/{move['id']}/moves", move.get("kind", "application/json")
    reply = client.post(path, move["body"], content_type=kind, headers=headers)
    assert (reply.status_code, "no-store" in reply["Cache-Control"]) == (statuses[is_guest], True)
    assert ("error" in reply.json()) == (reply.status_code != 200)
    assert len(Attempt.objects.get(pk=attempt["id"]).entries) == (3 if reply.status_code == 200 else 2)


def test_each_move_counts_once_towards_the_limit_whether_or_not_it_is_legal(
    dailies, settings, monkeypatch, time_machine
):
    time_machine.move_to(timezone.now(), tick=False)
    visitor = Visitor()
    attempt = visitor.start("fan")
    settings.KABALE_RATE_LIMITS = True
    monkeypatch.setitem(throttle.PER_MINUTE, "move", 3)
    assert [visitor.offer(attempt, "t1-t1").status_code for _try in range(4)] == [422, 422, 422, 429]
