"""A database and a backup that the released code has made open whole in today's."""

import json
import subprocess
import sys
from types import SimpleNamespace

import pytest

from tests.support.backups import tables_of
from tests.support.stack.processes import ROOT
from tests.support.stack.site import KABALE, clean_environment

SCRIPT = [sys.executable, "-P", ROOT / "tests/support/released.py"]


def run(env, *argv, given=b""):
    done = subprocess.run(argv, env=env, cwd=env["PYTHONPATH"], input=given, capture_output=True)
    assert done.returncode == 0, (done.stdout[-2000:] + done.stderr[-4000:]).decode(errors="replace")
    return done.stdout


def environment(folder, **more):
    return clean_environment() | {"KABALE_DATA_DIR": str(folder / "data"), "KABALE_RATE_LIMITS": "off", **more}


def released_site(code, folder, **settings):
    site = SimpleNamespace(env=environment(folder, **settings), notes=folder / "notes.json")
    then = site.env | {"PYTHONPATH": str(code)}
    site.seen = json.loads(run(then, *SCRIPT, site.notes, "fill", "look"))
    site.backup = run(then, sys.executable, "-m", "config.cli", "backup", "-")
    return site


@pytest.fixture(scope="module")
def on_sqlite(released_code, tmp_path_factory):
    return released_site(released_code, tmp_path_factory.mktemp("sqlite"))


@pytest.fixture
def on_postgresql(released_code, tmp_path, postgres):
    return released_site(released_code, tmp_path, DATABASE_URL=postgres.create_database("released"))


def cut_to(old, new):
    """`new` without the keys that `old` lacks, since a later release may add to a reply."""
    if isinstance(old, dict) and isinstance(new, dict):
        return {key: cut_to(old[key], value) for key, value in new.items() if key in old}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return list(map(cut_to, old, new))
    return new


def assert_whole(site, env):
    tables = tables_of(run(env, *KABALE, "backup", "-"))
    for name, rows in tables_of(site.backup).items():
        kept = [{column: row[column] for column in rows[0]} for row in tables[name]] if rows else []
        assert [row for row in rows if row not in kept] == [], name
    assert cut_to(site.seen, json.loads(run(env, *SCRIPT, site.notes, "look"))) == site.seen
    assert b"No difference" in run(env, *KABALE, "manage", "rebuild_boards", "--check")


def test_the_released_site_has_something_of_everything(on_sqlite):
    seen = on_sqlite.seen
    assert seen["by cookie"]["player"] == seen["by token"]["player"] == "Ada"
    assert [seen[game]["status"] for game in ("won", "left open", "guest's game")] == ["won", "ended", "playing"]
    assert [line["player"] for line in seen["closed board"]["entries"]] == ["Ada", "Bø"]
    assert [line["player"] for line in seen["open board"]["entries"]] == ["Bø"]
    assert seen["season"]["entries"][0]["points"] > 0
    assert seen["league's season"]["entries"] == seen["season"]["entries"]
    assert len(seen["league"]["members"]) == len(seen["race"]["players"]) == 2


@pytest.mark.parametrize("database", ["on_sqlite", "on_postgresql"])
def test_a_released_database_is_migrated_whole(request, database):
    site = request.getfixturevalue(database)
    run(site.env, *KABALE, "manage", "migrate")
    assert_whole(site, site.env)


def test_a_released_backup_is_restored_whole(on_sqlite, tmp_path):
    elsewhere = environment(tmp_path)
    run(elsewhere, *KABALE, "restore", "-", given=on_sqlite.backup)
    assert_whole(on_sqlite, elsewhere)
