"""`kabale backup` and `kabale restore`, on sites that are running."""

import json
import subprocess
from pathlib import Path

import pytest

from tests.support.backups import tables_of, without_first_row
from tests.support.faults import Crowd, names_on
from tests.support.playing import vouched_deal
from tests.support.remote import RemotePlayer, Watcher
from tests.support.stack.site import KABALE


def kabale(site, *arguments, given=b""):
    return subprocess.run([*KABALE, *map(str, arguments)], env=site.env, input=given, capture_output=True)


def backup_of(site):
    done = kabale(site, "backup", "-")
    assert done.returncode == 0, done.stderr
    return done.stdout


def restore(site, backup, *options):
    done = kabale(site, "restore", "-", *options, given=backup)
    assert done.returncode == 0, done.stderr
    return done.stdout.decode()


class Club:
    """A site on SQLite, and the backup that was taken while its members played."""

    def __init__(self, site):
        self.site, server = site, site.serve()
        self.guest, self.member = RemotePlayer(server), RemotePlayer(server).sign_up()
        self.unfinished = self.guest.play(self.guest.start("calculation"), "turn")
        self.league = self.member.post("/leagues", {"name": "Æbleø “Es” \\ 🂡\\N"})
        self.member.follow_tips(self.member.start("trefoil"))
        with Crowd(site, server, pause=0.05) as self.crowd:
            self.winner = self.crowd.let_one_win()
            self.acknowledged = {player.attempt["id"]: list(player.acknowledged) for player in self.crowd.players}
            done = kabale(site, "backup", site.folder / "club.gz")
        server.stop()
        assert (done.returncode, self.crowd.setbacks) == (0, [])
        self.file = Path(done.stdout.decode().strip())
        self.backup = self.file.read_bytes()


@pytest.fixture(scope="module")
def club(embedded):
    return Club(embedded)


def returning(player, server):
    again = RemotePlayer(server)
    again.http.cookies.update(player.http.cookies)
    return again


def test_a_backup_taken_in_mid_game_has_all_that_was_acknowledged_and_only_its_owner_reads_it(club):
    logs = {row["id"]: row["log"].split() for row in tables_of(club.backup)["games_attempt"]}
    for attempt_id, entries in club.acknowledged.items():
        assert logs[attempt_id][: len(entries)] == entries
    assert club.file.stat().st_mode & 0o777 == 0o600


@pytest.fixture(scope="module")
def moved(club, stack):
    """A site on PostgreSQL that has had the club's backup restored."""
    assert "restart it" in restore(stack, club.backup)
    stack.first_backup = backup_of(stack)
    return stack


def test_a_site_moves_from_sqlite_to_postgresql_with_every_value(club, moved):
    assert tables_of(moved.first_backup) == tables_of(club.backup)


def test_after_a_move_every_log_verifies_and_everybody_goes_on(club, moved):
    stored = moved.query(
        "SELECT d.cards, log, status, cards_up FROM games_attempt JOIN games_daily d ON d.id = daily_id"
    )
    lines = "".join(json.dumps({**deal, "moves": log.split()}) + "\n" for deal, log, *_ in stored)
    verdicts = map(json.loads, kabale(moved, "verify", "-", given=lines.encode()).stdout.splitlines())
    assert len(stored) == 5
    assert [(v["legal"], v["won"], v["cards_up"]) for v in verdicts] == [
        (True, row[2] == "won", row[3]) for row in stored
    ]

    server = moved.serve()
    assert returning(club.guest, server).start("calculation")["position"] == club.unfinished["position"]
    assert returning(club.member, server).get(f"/leagues/{club.league['id']}")["name"] == club.league["name"]
    assert RemotePlayer(server).sign_in(club.winner).start("fan")["status"] == "won"
    with Crowd(moved, server, size=1) as newcomers:
        assert names_on(newcomers.board()) == [club.winner]
    server.stop()


@pytest.mark.parametrize("database", ["SQLite", "PostgreSQL"])
def test_a_running_site_takes_up_a_backup_that_has_other_deals_under_the_same_ids(club, moved, database):
    site, deal = club.site if database == "SQLite" else moved, vouched_deal("fan")
    other = deal.seed.hex(), json.dumps(deal.deal.to_json()), " ".join(deal.solution)
    site.query("UPDATE games_daily SET seed = %s, cards = %s, solution = %s WHERE game = 'fan'", *other)
    server = site.serve()
    player = RemotePlayer(server).sign_up()
    attempt = player.start("fan")
    site.let_players_think()
    won = player.play(attempt, *deal.solution)
    with Watcher(server, f"/ws/leaderboards/fan/{won['day']}") as watcher:
        watcher.wait_for(lambda board: player.name in names_on(board))
        restore(site, moved.first_backup, "--replace")
        watcher.wait_for(lambda board: names_on(board) == [club.winner])
    assert player.get("/me")["player"] is None
    with Crowd(site, server, size=1):
        assert site.solution("fan", won["day"]) != won["log"]
    server.stop()


def test_a_backup_from_an_earlier_release_is_migrated(club, moved):
    restore(club.site, club.backup, "--replace")
    club.site.manage("migrate", "usersessions", "zero", "--skip-checks")
    backup = backup_of(club.site)
    assert "usersessions_usersession" not in tables_of(backup)

    restore(moved, backup, "--replace")
    assert tables_of(backup_of(moved)) == tables_of(club.backup) | {"usersessions_usersession": []}


def test_a_restore_that_fails_at_its_very_end_changes_nothing(club, moved):
    moved.query("UPDATE games_attempt SET revision = revision + 1")
    before = moved.query("SELECT * FROM games_attempt ORDER BY id")
    done = kabale(moved, "restore", "-", "--replace", given=without_first_row(club.backup, "accounts_player"))
    assert (done.returncode, b"do not fit" in done.stderr) == (2, True)
    assert moved.query("SELECT * FROM games_attempt ORDER BY id") == before
