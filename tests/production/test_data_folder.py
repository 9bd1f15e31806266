"""The files of a site on SQLite: who can read them, what a stop leaves in them, and a disk with no room."""

import resource
import shutil
import sqlite3
import subprocess
from contextlib import closing

import pytest

from tests.support.remote import RemotePlayer
from tests.support.stack.site import KABALE, clean_environment

SECRET_FILES = ["kabale.sqlite3", "kabale.sqlite3-wal", "kabale.sqlite3-shm", "secret-key", "restored-secret-keys"]


def kabale(folder, *arguments, **options):
    env = clean_environment() | {"KABALE_DATA_DIR": str(folder)}
    return subprocess.run([*KABALE, *arguments], env=env, umask=0o022, timeout=120, **options)


@pytest.mark.parametrize("earlier", [[], SECRET_FILES], ids=["new", "from an earlier release"])
def test_other_users_can_read_no_secret_in_an_open_folder(tmp_path, earlier):
    tmp_path.chmod(0o755)
    for name in earlier:
        (tmp_path / name).touch()
        (tmp_path / name).chmod(0o644)
    # It ends with the connection open, which leaves the write-ahead log to be looked at.
    write = "import os, django.db; django.db.connection.cursor().execute('CREATE TABLE a (b)'); os._exit(0)"
    kabale(tmp_path, "manage", "shell", "--command", write, check=True)
    modes = {path.name: path.stat().st_mode & 0o777 for path in tmp_path.iterdir() if path.suffix != ".lock"}
    assert modes == dict.fromkeys(earlier or SECRET_FILES[:4], 0o600)
    assert tmp_path.stat().st_mode & 0o777 == 0o755


def test_a_backup_sent_to_a_file_by_the_shell_is_private(embedded, tmp_path):
    with (tmp_path / "site.gz").open("wb") as file:
        (tmp_path / "site.gz").chmod(0o644)
        kabale(embedded.folder / "data", "backup", "-", stdout=file, check=True)
    assert (tmp_path / "site.gz").stat().st_mode & 0o777 == 0o600


def test_after_a_clean_stop_the_database_file_alone_has_everything(embedded, tmp_path):
    server = embedded.serve()
    player = RemotePlayer(server).sign_up()
    server.stop()
    with closing(sqlite3.connect(shutil.copy(embedded.folder / "data/kabale.sqlite3", tmp_path))) as copy:
        assert (player.name,) in copy.execute("SELECT username FROM accounts_player").fetchall()


@pytest.mark.parametrize("room", [0, 50_000], ids=["for the key", "for the database"])
def test_a_first_start_with_no_room_ends_in_a_sentence(tmp_path, room):
    def limit():
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    done = kabale(tmp_path, "serve", "--port", "0", preexec_fn=limit, capture_output=True, text=True)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("kabale: ")
    assert "Traceback" not in done.stderr
