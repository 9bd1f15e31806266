"""Dailies that need no search, and players who go through the API."""

from dataclasses import asdict
from datetime import timedelta
from functools import cache, partial
from itertools import count

import pytest
import time_machine
from django.db.models import F
from django.http import HttpResponse
from django.test import Client

from games.engine.moves import REVEALS, read_log
from kabale.days import times_of, today
from tests.support.stack.deals import kept_deal

PASSWORD = "nine-hearts-on-ten-73"
_numbers = count(1)


@cache
def vouched_deal(game, variant=0):
    """The same winnable deal in every run."""
    return kept_deal(game, f"tests/{variant}")


def make_daily(game, day=None, variant=0, with_house=False, **changes):
    """Without house players, points do not depend on how the solvers play."""
    from games.models import Daily
    from games.services.dailies import offered_games, stored_fields
    from games.solvers.week import featured_game

    day = day or today()
    planned = {"featured": game == featured_game(day, offered_games())} | ({} if with_house else {"house": None})
    fields = stored_fields(vouched_deal(game, variant)) | asdict(times_of(day)) | planned | changes
    return Daily.objects.create(game=game, day=day, **fields)


def took_a_while(attempt):
    """Moves its start back, so that a test's quick win is not set aside."""
    from games.models import Attempt

    Attempt.objects.filter(pk=attempt["id"]).update(started_at=F("started_at") - timedelta(minutes=2))
    return attempt


def yesterday():
    return today() - timedelta(days=1)


def won_yesterday(visitor, game="fan"):
    daily = make_daily(game, yesterday(), variant=1)
    with time_machine.travel(daily.ends_at - timedelta(hours=1)):
        return visitor.win(daily)


def requests_for(log):
    """Splits a log as the API wants it: a turn or a redeal ends a request."""
    batch = []
    for entry in log:
        batch.append(entry)
        if entry in REVEALS:
            yield batch
            batch = []
    if batch:
        yield batch


def refusal(response):
    """The status and code of a reply, which must have a refusal's shape."""
    error = response.json()["error"]
    assert error["message"]
    return response.status_code, error["code"]


class _ReadingClient(Client):
    """Reads a download to its end, as a browser does, so that every reply has `content`."""

    def request(self, **request):
        response = super().request(**request)
        if response.streaming:
            response = HttpResponse(response.getvalue(), status=response.status_code, headers=response.headers)
            response.json = partial(self._parse_json, response)
        return response


class Visitor:
    """One browser, through Django's test client: a guest until it signs up. It sends a real CSRF token."""

    def __init__(self, **defaults):
        self.client = _ReadingClient(enforce_csrf_checks=True, **defaults)
        self.name = None
        self.client.get("/api/v1/me")

    @property
    def player(self):
        from accounts.models import Player

        return Player.objects.get(username=self.name)

    def get(self, path, **more):
        return self.client.get(f"/api/v1{path}", **more)

    def send(self, method, path, body=None, headers=None):
        headers = {"X-CSRFToken": self.client.cookies["csrftoken"].value, **(headers or {})}
        send = getattr(self.client, method.lower())
        return send(f"/api/v1{path}", {} if body is None else body, content_type="application/json", headers=headers)

    def post(self, path, body=None, headers=None):
        return self.send("POST", path, body, headers)

    def submit(self, path, **fields):
        return self.client.post(path, {**fields, "csrfmiddlewaretoken": self.client.cookies["csrftoken"].value})

    def sign_up(self, name=None):
        self.name = name or f"player{next(_numbers)}"
        response = self.submit("/accounts/signup/", username=self.name, password1=PASSWORD, password2=PASSWORD)
        assert response.status_code == 302, response.content
        return self

    def sign_in(self, name):
        self.name = name
        assert self.submit("/accounts/login/", login=name, password=PASSWORD).status_code == 302
        return self

    def start(self, game, mode="daily", **more):
        response = self.post("/attempts", {"game": game, "mode": mode, **more})
        assert response.status_code in (200, 201), response.content
        return response.json()

    def reload(self, attempt):
        return self.get(f"/attempts/{attempt['id']}").json()

    def offer(self, attempt, *moves):
        return self.post(f"/attempts/{attempt['id']}/moves", {"at": len(attempt["log"]), "moves": moves})

    def play(self, attempt, *moves):
        for batch in requests_for(moves):
            response = self.offer(attempt, *batch)
            assert response.status_code == 200, response.content
            attempt = response.json()
        return attempt

    def tip(self, attempt):
        return self.post(f"/attempts/{attempt['id']}/tip", {"at": len(attempt["log"])})

    def win(self, daily):
        """In The Fan it passes for a person's win. In a game with hidden cards it is too fast."""
        return self.play(took_a_while(self.start(daily.game)), *read_log(daily.solution))


@pytest.fixture
def dailies(db):
    """Today's deal of every game, by slug. Today is the day of `NOON`."""
    from games.services.dailies import offered_games

    return {game: make_daily(game, with_house=True) for game in offered_games()}
