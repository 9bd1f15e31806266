"""Boards with chosen scores on them, and a clock that can be moved past a day's close."""

from datetime import timedelta
from itertools import count

import pytest
import time_machine
from django.db import transaction
from django.utils import timezone

from accounts.models import Player
from games.models import Attempt
from games.services.closing import close_days
from leaderboards.services import awarding, results
from tests.support.noon import NOON
from tests.support.playing import Visitor, make_daily

_numbers = count(1)


@pytest.fixture
def clock():
    with time_machine.travel(NOON) as traveller:
        yield traveller


@pytest.fixture
def daily(db, clock, settings):
    """Today's deal of The Fan, on a site that offers nothing else."""
    settings.KABALE_GAMES = ["fan"]
    return make_daily("fan")


@pytest.fixture
def staff(db):
    return Player.objects.create_user("Olga", is_staff=True)


def account(name=None, **fields):
    return Player.objects.named(name or "") or Player.objects.create(
        username=name or f"other{next(_numbers)}", **fields
    )


def visitor_as(player):
    visitor = Visitor()
    visitor.client.force_login(player)
    visitor.name = player.username
    return visitor


@transaction.atomic
def finish(daily, name=None, cards_up=52, helps=0, moves=60, time_ms=90_000, **fields):
    """A result with just this score. No log bears it out, so it is for tests of what follows from scores."""
    attempt = Attempt.objects.create(
        player=account(name, **fields),
        game=daily.game,
        mode="daily",
        ranked=True,
        daily=daily,
        closes_at=daily.closes_at,
        ended_at=timezone.now(),
        checkpoint={},
        status="won" if cards_up == 52 else "ended",
        cards_up=cards_up,
        helps=helps,
        moves=moves,
        time_ms=time_ms,
    )
    results.enter(attempt)
    return attempt.result


def close(clock, daily):
    """Moves on to the close, and does what the worker would."""
    clock.move_to(max(timezone.now(), daily.closes_at + timedelta(seconds=1)))
    close_days()
    awarding.catch_up()
    daily.refresh_from_db()


def board_of(daily, visitor=None, **query):
    response = (visitor or Visitor()).get(f"/leaderboards/{daily.game}/{daily.day}", query_params=query)
    assert response.status_code == 200, response.content
    return response.json()


def ranks(board):
    return [(line["rank"], line["player"]) for line in board["entries"]]


def points(game="all", period="all", **query):
    season = Visitor().get(f"/seasons/{game}/{period}", query_params=query).json()
    return [(line["player"], line["points"]) for line in season["entries"]]
