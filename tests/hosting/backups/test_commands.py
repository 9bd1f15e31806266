"""What `kabale backup` and `kabale restore` refuse. tests/production/test_backup.py has them at work."""

import pytest
from django.db import connection, transaction

from accounts.models import Player
from games.models import Attempt
from hosting.cli import main
from tests.support.backups import lines_of, packed, without_first_row
from tests.support.playing import Visitor, make_daily


@pytest.fixture
def file(transactional_db, tmp_path):
    """A backup of a site where somebody has won, and somebody else has signed up since."""
    Visitor().sign_up("ada").win(make_daily("fan"))
    assert main(["backup", str(tmp_path / "site.gz")]) == 0
    Visitor().sign_up("later")
    return tmp_path / "site.gz"


@pytest.fixture
def refused(capsys):
    def run(*arguments):
        with pytest.raises(SystemExit) as ending:
            main([str(argument) for argument in arguments])
        assert ending.value.code == 2
        return capsys.readouterr().err

    return run


def names():
    return set(Player.objects.values_list("username", flat=True))


def with_header(backup, **changes):
    header, *rest = lines_of(backup)
    return packed([header | changes, *rest])


FLAWS = {
    "empty": (lambda backup: b"", "not a file from"),
    "a database": (lambda backup: b"SQLite format 3\0", "not a file from"),
    "other JSON": (lambda backup: packed([[1, 2]]), "not a file from"),
    "no checksum": (lambda backup: backup[:-6], "damaged or cut short"),
    "no end": (lambda backup: packed(lines_of(backup)[:-1]), "damaged or cut short"),
    "two in one": (lambda backup: backup * 2, "damaged or cut short"),
    "no tables": (lambda backup: packed([lines_of(backup)[0], {"end": True}]), "lacks the table"),
    "an orphan": (lambda backup: without_first_row(backup, "accounts_player"), "do not fit"),
    "a later format": (lambda backup: with_header(backup, version=2), "has format 2"),
    "a later release": (lambda backup: with_header(backup, migrations=[["games", "9999"]]), "later release"),
}


@pytest.mark.parametrize("flaw", FLAWS)
def test_a_flawed_backup_is_refused_and_changes_nothing(file, refused, flaw):
    spoil, cause = FLAWS[flaw]
    file.write_bytes(spoil(file.read_bytes()))
    assert cause in refused("restore", file, "--replace")
    assert names() == {"ada", "later"}


def test_a_site_with_players_is_replaced_only_when_asked(file, refused):
    assert "--replace" in refused("restore", file)
    assert names() == {"ada", "later"}
    assert main(["restore", str(file), "--replace"]) == 0
    assert (names(), Attempt.objects.get().status) == ({"ada"}, "won")


def test_a_backup_replaces_an_earlier_one_but_no_other_file(file, refused):
    first = file.read_bytes()
    assert main(["backup", str(file)]) == 0
    assert len(lines_of(file.read_bytes())) > len(lines_of(first))
    file.write_text("my notes")
    assert "is not a backup" in refused("backup", file)
    assert file.read_text() == "my notes"


@pytest.mark.parametrize("is_generated", [True, False])
def test_a_backup_holds_the_secret_key_only_while_it_is_the_sites_own(file, settings, is_generated):
    settings.KABALE_KEY_IS_GENERATED = is_generated
    assert main(["backup", str(file)]) == 0
    assert lines_of(file.read_bytes())[0]["secret_keys"] == ([settings.SECRET_KEY] if is_generated else [])


def test_the_wrong_data_folder_gives_no_empty_backup_in_place_of_a_good_one(file, refused):
    good = file.read_bytes()
    with transaction.atomic():
        connection.cursor().execute("DELETE FROM django_migrations")
        assert "holds no site" in refused("backup", file)
        transaction.set_rollback(True)
    assert [path.read_bytes() for path in file.parent.iterdir()] == [good]


def test_a_missing_file_or_folder_is_named(transactional_db, refused, tmp_path):
    for command in ("backup", "restore"):
        assert f"{tmp_path}/no/site.gz: No such file" in refused(command, tmp_path / "no/site.gz")
