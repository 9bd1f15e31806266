"""Nothing of a day's deal or of other players' games can be reached before its close, and all of it after."""

import json
import subprocess
import sys
from datetime import timedelta
from hashlib import sha256
from random import Random

import pytest
import time_machine
from django.contrib import admin
from django.urls import reverse

from games.engine.catalog import seeded_deal
from games.engine.moves import read_log
from games.models import Attempt, Daily
from leaderboards.demo import games_on
from leaderboards.services import moderation
from leaderboards.services.replays import best_known
from tests.support.boards import account, board_of, close, visitor_as
from tests.support.playing import Visitor, make_daily
from tests.support.social import make_league


@pytest.fixture
def won(daily):
    return Attempt.objects.get(pk=visitor_as(account("Ada")).win(daily)["id"])


def replay_routes(attempt):
    return [f"/replays/{attempt.pk}/", f"/replays/{attempt.pk}.json", f"/api/v1/replays/{attempt.pk}"]


def statuses(visitor, paths):
    return {visitor.client.get(path).status_code for path in paths}


def verify(content):
    command = [sys.executable, "-m", "hosting.cli", "verify", "-"]
    return json.loads(subprocess.run(command, input=content, capture_output=True, check=True).stdout)


def test_replays_and_the_deal_are_not_found_by_anybody_until_the_close(daily, clock, won, staff):
    paths = [*replay_routes(won), f"/boards/fan/{daily.day}/deal.json"]
    visitors = [Visitor(), visitor_as(won.player), visitor_as(staff)]
    for moment in (daily.ends_at - timedelta(hours=1), daily.closes_at - timedelta(minutes=1)):
        clock.move_to(moment)
        assert [statuses(visitor, paths) for visitor in visitors] == [{404}] * 3
    clock.move_to(daily.closes_at)
    assert [statuses(visitor, paths) for visitor in visitors] == [{200}] * 3


def test_no_page_or_reply_changes_with_the_secrets_of_an_open_day(daily, won, staff, monkeypatch):
    staff.is_superuser = True
    staff.save()
    moderation.void(daily, staff)
    make_daily("fan", daily.day + timedelta(days=1))
    lists = [model._meta for model in admin.site._registry if model._meta.app_label == "leaderboards"]
    paths = [
        *("/today/", f"/days/{daily.day}/", "/archive/", "/seasons/", f"/boards/fan/{daily.day}/"),
        *(f"/boards/fan/{daily.day}/?page=1", f"/api/v1/leaderboards/fan/{daily.day}", "/api/v1/seasons/fan/all"),
        *(reverse(f"admin:leaderboards_{meta.model_name}_changelist") for meta in lists),
    ]
    monkeypatch.setattr(Daily, "commitment", "the same")
    monkeypatch.setattr("django.middleware.csrf._mask_cipher_secret", lambda secret: secret * 2)
    visitor = visitor_as(staff)

    @time_machine.travel(daily.ends_at - timedelta(hours=1), tick=False)
    def seen():
        responses = [visitor.client.get(path) for path in paths]
        assert {response.status_code for response in responses} == {200}
        return [response.text for response in responses]

    before = seen()
    Daily.objects.update(seed="00" * 32, cards=seeded_deal("fan", b"other").to_json(), solution="resign")
    Attempt.objects.update(log="resign", checkpoint={})
    assert seen() == before
    assert not any(str(won.pk) in text for text in before[:8])


def test_a_day_that_has_not_begun_has_no_page(daily):
    day = make_daily("fan", daily.day + timedelta(days=1)).day
    assert statuses(Visitor(), [f"/days/{day}/", f"/boards/fan/{day}/", f"/boards/fan/{day}/deal.json"]) == {404}
    assert f"/days/{day}/" not in Visitor().client.get("/archive/").text


def test_both_downloads_pass_kabale_verify(daily, clock, won):
    close(clock, daily)
    for path in (f"/replays/{board_of(daily)['entries'][0]['replay']}.json", f"/boards/fan/{daily.day}/deal.json"):
        response = Visitor().client.get(path)
        assert response["Content-Disposition"].startswith('attachment; filename="fan-2027-03-10')
        assert verify(response.content)["won"] is True


def test_the_published_seed_fits_the_commitment_shown_before_and_the_deal(daily, clock):
    proofs = f"/en/fair-play/?day={daily.day}"
    before = Visitor().client.get(proofs).text
    close(clock, daily)
    published = Visitor().client.get(f"/boards/fan/{daily.day}/deal.json").json()
    assert sha256(f"fan/{daily.day}/{published['seed']}".encode()).hexdigest() in before
    assert seeded_deal("fan", bytes.fromhex(published["seed"])).to_json()["fans"] == published["fans"]
    assert published["seed"] in Visitor().client.get(proofs).text


def test_a_line_that_is_not_public_opens_only_for_those_who_can_see_it(daily, clock, staff):
    shy, friend = visitor_as(account("Shy", on_public_boards=False)), visitor_as(account())
    make_league(shy, friend)
    attempt = Attempt.objects.get(pk=shy.win(daily)["id"])
    close(clock, daily)
    visitors = [shy, friend, visitor_as(account()), Visitor()]
    assert [statuses(visitor, replay_routes(attempt)) for visitor in visitors] == [{200}, {200}, {404}, {404}]
    moderation.hide(attempt.result, staff)
    assert [statuses(visitor, replay_routes(attempt)) for visitor in visitors] == [{200}, {404}, {404}, {404}]


def test_the_best_known_solution_is_the_winners_if_that_is_shorter(daily, won):
    shortest = read_log(daily.solution)
    longer = next(game.log for game in games_on(daily, 20, Random(1)) if game.end.won and game.log != shortest)
    daily.solution, daily.closes_at = " ".join(longer), daily.opens_at
    assert best_known(daily) == shortest
