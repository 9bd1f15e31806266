import json
import subprocess
from datetime import date

import pytest
from django.apps import apps

from accounts.models import Player
from accounts.services.tokens import issue_token
from games import receivers
from games.engine.catalog import practice_deal
from games.engine.moves import read_log
from games.models import Attempt
from leaderboards.models import Champion
from tests.support.accounts import (
    add_authenticator_app,
    close,
    member,
    name_of,
    organiser,
    reauthenticate,
    tables_holding,
    try_sign_in,
    try_sign_up,
)
from tests.support.playing import PASSWORD, Visitor, make_daily
from tests.support.push import wishes
from tests.support.social import Group, known_race_deals, make_league
from tests.support.stack.site import KABALE
from tests.support.tournaments import Cup

pytestmark = pytest.mark.django_db

# Each table that names a player, and where the export has it.
EXPORTED_AS = {
    "account.EmailAddress": "email_addresses",
    "accounts.Letter": "unsent_mail",
    "accounts.NameChange": "name_changes",
    "accounts.Session": "devices",
    "accounts.Token": "tokens",
    "admin.LogEntry": "staff_actions",
    "games.Attempt": "attempts",
    "leaderboards.Award": "seasons",
    "leaderboards.Champion": "league_titles",
    "leaderboards.Decision": "moderation",
    "leaderboards.LeagueAward": "league_points",
    "leaderboards.Result": "results",
    "leaderboards.SeasonTotal": "seasons",
    "leagues.League": "leagues",
    "leagues.Membership": "leagues",
    "leagues.Removal": "removed_from_leagues",
    "learning.Go": "puzzles",
    "learning.Puzzle": "puzzles",
    "mfa.Authenticator": "second_factors",
    "races.Entrant": "tournaments",
    "races.Race": "removed_from_races",
    "races.Racer": "races",
    "races.Tournament": "tournaments_planned",
    "reminders.Subscription": "reminders",
    "socialaccount.SocialAccount": "providers",
    "usersessions.UserSession": "devices",
}


@pytest.fixture
def zelda(mail_server, monkeypatch):
    """An account that has used everything."""
    known_race_deals(monkeypatch)
    visitor = Visitor(headers={"User-Agent": "Zelda's phone"}, REMOTE_ADDR="192.0.2.77")
    try_sign_up(visitor, "Zelda the First", "zelda@example.org")
    visitor.submit("/accounts/name/", name="Zelda")
    visitor.name = "Zelda"
    visitor.send("PATCH", "/me/options", {"options": {"cards": "zeldas"}})
    add_authenticator_app(visitor.player)
    issue_token(visitor.player, "Zelda's script")
    reauthenticate(organiser()).submit("/accounts/organiser/reset-link/", name="Zelda")
    friend = member("Bea")
    league = make_league(visitor, friend)
    Champion.objects.create(league_id=league["id"], player=visitor.player, monday=date(2026, 6, 1), points=900)
    friend.post(f"/leagues/{make_league(friend, visitor)['id']}/remove", {"player": "Zelda"})
    lobby = Group(friend, visitor)
    friend.post(f"{lobby.path}/remove", {"seat": lobby.seen_by(visitor)["seat"]})
    Cup(visitor, visitor)
    Group(visitor, friend).finish()
    visitor.win(closed := make_daily("calculation"))
    visitor.win(make_daily("fan"))
    close(closed)
    practice = visitor.start("fan", "practice", number=1)
    visitor.play(practice, practice["legal"][0], "undo")
    visitor.post("/puzzles/next", {"game": "fan"})
    visitor.post("/me/reminders", wishes())
    return visitor


def delete(visitor, password=PASSWORD):
    return visitor.submit("/accounts/delete/", password=password)


def test_the_export_is_one_file_whose_games_verify_accepts(zelda):
    response = zelda.get("/me/export")
    assert response["Content-Disposition"].startswith("attachment")
    verified = subprocess.run([*KABALE, "verify", "-"], input=response.content, capture_output=True, check=True)
    verdicts = [json.loads(line) for line in verified.stdout.splitlines()]
    assert [(verdict["legal"], verdict["won"]) for verdict in verdicts] == [(True, True), (True, False), (True, False)]


def test_the_export_is_written_as_json_would_write_it_whole_and_in_order(zelda, monkeypatch):
    monkeypatch.setattr(receivers, "_BATCH", 2)
    response = zelda.get("/me/export")
    assert (response["Content-Type"], response["Content-Length"]) == ("application/json", str(len(response.content)))
    assert response.text == json.dumps(response.json())
    starts = [attempt["started_at"] for attempt in response.json()["attempts"]]
    assert (len(starts), starts) == (3, sorted(starts))


def test_the_export_says_that_an_own_deal_had_no_redeals():
    visitor = member("Ida")
    attempt = visitor.start("trefoil", "custom", deal=practice_deal("trefoil", 1).to_json() | {"redeals": []})
    visitor.play(attempt, "resign")
    assert visitor.get("/me/export").json()["attempts"][0]["redeals"] == []


def test_the_export_withholds_a_deal_that_others_can_still_play(zelda):
    [withheld] = zelda.get("/me/export").json()["withheld"]
    assert withheld["moves"]
    assert "fans" not in withheld


def test_the_export_has_a_part_for_every_table_that_names_a_player(zelda):
    export = zelda.get("/me/export").json()
    tables = {
        model._meta.label
        for model in apps.get_models()
        for field in model._meta.get_fields()
        if field.concrete and field.related_model is Player and not model._meta.proxy
    }
    assert tables == EXPORTED_AS.keys()
    assert {part for part in EXPORTED_AS.values() if not export[part]} == {"providers", "moderation"}


def test_the_export_holds_nothing_that_signs_a_reader_in(zelda):
    player, export = zelda.player, zelda.get("/me/export").text
    keys = [player.password, player.tokens.get().digest, player.sessions.get().session_key, "/confirm-email/"]
    keys.append(player.authenticator_set.get(type="totp").data["secret"])
    assert [key for key in keys if key in export] == []


def test_deleting_takes_the_password(zelda):
    assert "Incorrect password" in delete(zelda, "not-it").text
    assert name_of(zelda) == "Zelda"


def test_deleting_leaves_nothing_personal_in_any_table(zelda):
    player = zelda.player
    assert len(tables_holding("zelda")) > 5
    delete(zelda)
    assert tables_holding("zelda") == tables_holding("192.0.2.77") == []
    assert sorted(player.attempts.values_list("mode", flat=True)) == ["daily", "race"]
    assert not player.puzzle_goes.exists()
    assert not player.memberships.exists()
    assert not player.authenticator_set.exists()


def test_a_deleted_account_is_signed_out_everywhere_and_its_name_is_free():
    here, there = member("Ada"), Visitor().sign_in("Ada")
    delete(here)
    assert name_of(here) is name_of(there) is None
    assert try_sign_in(there, "Ada").status_code == 200
    assert name_of(Visitor().sign_up("Ada")) == "Ada"


def test_a_closed_board_keeps_a_nameless_line_so_that_no_rank_or_points_change():
    daily, still_open = make_daily("fan"), make_daily("trefoil")
    ada, bea, cia = member("Ada"), member("Bea"), member("Cia")
    ada.win(daily)
    ada.win(still_open)
    bea.play(bea.start("fan"), *read_log(daily.solution)[:-1], "resign")
    cia.play(cia.start("fan"), "resign")
    close(daily)

    def lines(path, figure):
        return [(line["rank"], line["player"], line[figure]) for line in bea.get(path).json()["entries"]]

    tables = [(f"/leaderboards/fan/{daily.day}", "net"), ("/seasons/fan/all", "points"), ("/seasons/all/all", "points")]
    before = [lines(*table) for table in tables]
    assert [[name for _rank, name, _figure in table] for table in before] == [["Ada", "Bea", "Cia"]] * 3
    delete(ada)
    close(daily)
    for table, [(rank, _name, figure), *others] in zip(tables, before, strict=True):
        assert lines(*table) == [(rank, None, figure), *others]
    assert lines(f"/leaderboards/trefoil/{still_open.day}", "net") == []


def test_a_guest_can_download_and_delete_their_games_too():
    daily, guest = make_daily("fan"), Visitor()
    guest.win(daily)
    close(daily)
    assert len(guest.get("/me/export").json()["attempts"]) == 1
    guest.submit("/accounts/delete/")
    assert guest.get("/me/export").status_code == 401
    assert not Attempt.objects.exists()
