"""Restoring a backup: all of it or nothing, into a site that may be running."""

import os
import subprocess
import sys
from collections.abc import Collection, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import django
from django.conf import settings
from django.contrib.auth import get_user_model
from django.core.cache import cache
from django.core.management import call_command
from django.db import OperationalError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from psycopg.errors import DeadlockDetected, LockNotAvailable

from hosting.backups.archive import BackupError, Header, Reader
from hosting.backups.database import applied_migrations, known_migrations, load, models_by_table, quoted, save
from kabale.live import announce
from kabale.live.pubsub import EVERYTHING

TRIES_FOR_LOCKS = 120


def restore(file: IO[bytes], replace: bool) -> Header:
    backup, known = Reader(file), known_migrations()
    header = backup.header
    if not known.issuperset(header.migrations):
        raise BackupError("The backup is from a later release. Upgrade, then restore it.")
    call_command("migrate", interactive=False, verbosity=0)
    models = models_by_table(applied_migrations())
    with ExitStack() as endings:
        if set(header.migrations) != known:
            backup = Reader(endings.enter_context(_upgraded(file)))
        with transaction.atomic():
            _lock(models)
            if not replace and get_user_model().objects.exists():
                raise BackupError("This site has players. To replace all that it stores, add --replace.")
            load(backup, models)
    cache.clear()
    announce(EVERYTHING)
    return header


def accept_keys(keys: Collection[str]) -> bool:
    """Has the site honour cookies signed with these too, from its next start. Says whether any was new to it."""
    new = [key for key in dict.fromkeys(keys) if key not in (settings.SECRET_KEY, *settings.SECRET_KEY_FALLBACKS)]
    if new:
        settings.KABALE_RESTORED_KEYS_FILE.touch(mode=0o600)
        with settings.KABALE_RESTORED_KEYS_FILE.open("a") as file:
            print(*new, sep="\n", file=file)
    return bool(new)


def _lock(tables: Collection[str]) -> None:
    """Gives way sooner than PostgreSQL would end a deadlock by failing a request. On SQLite the transaction locks."""
    if connection.vendor != "postgresql":
        return
    for _try in range(TRIES_FOR_LOCKS):
        try:
            with transaction.atomic(), connection.cursor() as cursor:
                cursor.execute(f"SET LOCAL lock_timeout = 250; LOCK {quoted(tables)}")
            return
        except OperationalError as error:
            if not isinstance(error.__cause__, DeadlockDetected | LockNotAvailable):
                raise
    raise BackupError("Something else holds the database, perhaps a backup. Try again when it is done.")


@contextmanager
def _upgraded(backup: IO[bytes]) -> Iterator[IO[bytes]]:
    """An earlier release's backup, migrated in a scratch database.

    This module does it in a process that knows no other database, so no migration can reach the real site.
    """
    os.lseek(backup.fileno(), 0, os.SEEK_SET)
    with TemporaryDirectory() as scratch, Path(scratch, "upgraded").open("w+b") as result:
        apart = {"KABALE_DATA_DIR": scratch, "KABALE_SECRET_KEY": "", "DATABASE_URL": "", "REDIS_URL": ""}
        env = {**os.environ, **apart, "KABALE_PRODUCTION": "off"}
        if subprocess.run([sys.executable, "-P", "-m", __spec__.name], stdin=backup, stdout=result, env=env).returncode:
            raise BackupError("The backup could not be brought up to this release.")
        result.seek(0)
        yield result


def _upgrade(old: IO[bytes], new: IO[bytes]) -> None:
    backup, executor = Reader(old), MigrationExecutor(connection)
    graph, wanted = executor.loader.graph, backup.header.migrations
    in_order = dict.fromkeys(step for migration in wanted for step in graph.forwards_plan(migration))
    executor.migrate(wanted, plan=[(graph.nodes[step], False) for step in in_order])
    with transaction.atomic():
        load(backup, models_by_table(wanted))
    call_command("migrate", interactive=False, verbosity=0)
    save(new)


if __name__ == "__main__":
    django.setup()
    output, sys.stdout = sys.stdout.buffer, sys.stderr
    try:
        _upgrade(sys.stdin.buffer, output)
    except BackupError as error:
        raise SystemExit(str(error)) from None
