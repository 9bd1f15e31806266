import json
import subprocess
import sys
from datetime import timedelta

import pytest
from django.test import Client
from django.utils import timezone
from websockets.sync.client import connect

from accounts.links import reset_path
from accounts.models import Player
from accounts.services.tokens import MOST_TOKENS, issue_token
from games.engine.moves import read_log
from tests.support.accounts import (
    change_password,
    choose_password,
    close,
    member,
    reauthenticate,
    secret_on,
    tables_holding,
)
from tests.support.playing import PASSWORD, Visitor, make_daily
from tests.support.stack.processes import ROOT

pytestmark = pytest.mark.django_db
EXAMPLE = ROOT / "examples/bot.py"


class Script(Visitor):
    """It has a token, and no cookies."""

    def __init__(self, token):
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {token}"})

    def send(self, method, path, body=None, headers=None):
        return getattr(self.client, method.lower())(f"/api/v1{path}", body or {}, content_type="application/json")


def script_of(visitor):
    return Script(issue_token(visitor.player, "Solver"))


def names_on(daily, query=""):
    return [
        line["player"] for line in Visitor().get(f"/leaderboards/{daily.game}/{daily.day}{query}").json()["entries"]
    ]


def test_a_token_takes_the_password_is_shown_once_and_is_stored_hashed(time_machine):
    ada = member("Ada")
    time_machine.move_to(timezone.now() + timedelta(hours=1))
    asked = ada.submit("/accounts/tokens/", label="Solver")
    assert asked.url.startswith("/accounts/reauthenticate/")
    token = secret_on(ada.submit(asked.url, password=PASSWORD))
    assert Script(token).get("/me").json()["player"] == "Ada"
    assert token not in ada.client.get("/accounts/tokens/").text
    assert tables_holding(token.removeprefix("kabale_")) == []


def test_a_revoked_token_is_refused_and_does_not_become_a_guest():
    ada = member("Ada")
    script = script_of(ada)
    ada.submit(f"/accounts/tokens/{ada.player.tokens.get().pk}/revoke/")
    refusal = script.post("/attempts", {"game": "fan", "mode": "practice", "number": 1})
    assert (refusal.status_code, refusal.json()["error"]["code"]) == (401, "bad_token")


def test_a_reset_revokes_the_accounts_tokens_and_says_so(dailies):
    ada, visitor = member("Ada"), Visitor()
    scripts = [script_of(ada), script_of(member("Bea"))]
    assert "Your tokens no longer work" in visitor.client.get(choose_password(visitor, reset_path(ada.player)).url).text
    assert [script.get("/me").status_code for script in scripts] == [401, 200]


@pytest.mark.parametrize(("answer", "status"), [({"revoke_tokens": "on"}, 401), ({}, 200)])
def test_a_change_of_password_offers_to_revoke_the_tokens(answer, status):
    ada = member("Ada")
    assert "Revoke my tokens" not in ada.client.get("/accounts/password/change/").text
    script = script_of(ada)
    assert "Revoke my tokens" in ada.client.get("/accounts/password/change/").text
    change_password(ada, **answer)
    assert script.get("/me").status_code == status


def test_a_closed_accounts_token_is_refused():
    script = script_of(member("Ada"))
    Player.objects.update(is_active=False)
    assert script.get("/me").status_code == 401


def test_a_token_opens_no_page_and_cannot_manage_the_account():
    script = script_of(member("Ada"))
    assert script.client.get("/accounts/").status_code == 302
    assert script.get("/me/export").status_code == script.get("/me/options").status_code == 403
    assert not script.get("/me").cookies.keys() & {"sessionid", "guest", "owner"}


def test_an_account_has_a_limited_number_of_tokens():
    ada = reauthenticate(member("Ada"))
    for _token in range(MOST_TOKENS):
        script_of(ada)
    assert "Revoke one first" in ada.submit("/accounts/tokens/", label="One more").text


def test_reading_by_token_makes_nobody_a_bot():
    daily, ada = make_daily("fan"), member("Ada")
    assert script_of(ada).get(f"/leaderboards/fan/{daily.day}").status_code == 200
    assert not ada.player.is_bot


def test_a_bot_is_ranked_on_a_board_of_its_own():
    daily, robot = make_daily("fan"), member("Robot")
    script_of(robot).win(daily)
    member("Ada").win(daily)
    assert (names_on(daily), names_on(daily, "?bots=true")) == (["Ada"], ["Robot"])
    close(daily)
    assert [line["player"] for line in robot.get("/seasons/fan/all?bots=true").json()["entries"]] == ["Robot"]


def test_one_move_by_token_makes_a_bot_from_then_on_and_closed_days_stay():
    earlier, daily, ada = make_daily("trefoil"), make_daily("fan"), member("Ada")
    ada.win(earlier)
    close(earlier)
    first, *rest = read_log(daily.solution)
    attempt = script_of(ada).play(ada.start("fan"), first)
    ada.player.tokens.all().delete()
    ada.play(attempt, *rest)
    assert (names_on(earlier), names_on(daily), names_on(daily, "?bots=true")) == (["Ada"], [], ["Ada"])


def test_staff_can_make_a_bot_a_person_again():
    daily, ada = make_daily("fan"), member("Ada")
    script_of(ada).win(daily)
    member("Stine", is_staff=True).submit(f"/admin/accounts/player/{ada.player.pk}/change/", is_active="on")
    assert (names_on(daily), names_on(daily, "?bots=true")) == (["Ada"], [])


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("game", ["fan", "calculation"])
def test_the_example_bot_plays_its_way_onto_the_bots_board(site, dailies, game):
    environment = {"KABALE_TOKEN": issue_token(Player.objects.create_user("Robot"), "Example")}
    run = subprocess.run([sys.executable, EXAMPLE, site, game], env=environment, capture_output=True, text=True)
    assert run.stdout.endswith("cards up: number 1 of 1 bots\n"), run.stderr
    assert names_on(dailies[game], "?bots=true") == ["Robot"]


@pytest.mark.django_db(transaction=True)
def test_a_token_opens_a_socket_that_is_for_members(site, settings):
    settings.KABALE_SIGNUP = "invite"
    headers = {"Authorization": f"Bearer {issue_token(Player.objects.create_user('Robot'), 'Watcher')}"}
    address = f"{site.replace('http', 'ws')}/ws/seasons/all/all?bots=true"
    with connect(address, additional_headers=headers, proxy=None, open_timeout=60) as socket:
        assert json.loads(socket.recv(60))["type"] == "season"


def test_the_docs_show_the_example_bot_as_it_is_in_thirty_lines():
    assert EXAMPLE.read_text() in (ROOT / "docs/programming.md").read_text()
    assert len(EXAMPLE.read_text().splitlines()) <= 30
