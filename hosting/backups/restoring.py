"""Restoring a backup: all of it or nothing, into a site that may be running."""

from collections.abc import Collection
from contextlib import ExitStack
from typing import IO

from django.conf import settings
from django.core.cache import cache
from django.core.management import call_command
from django.db import OperationalError, connection, transaction
from psycopg.errors import DeadlockDetected, LockNotAvailable

from accounts.models import Player
from hosting.backups.archive import BackupError, Header, Reader
from hosting.backups.loading import load
from hosting.backups.tables import applied_migrations, known_migrations, models_by_table, quoted
from hosting.backups.upgrading import upgraded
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
            backup = Reader(endings.enter_context(upgraded(file)))
        with transaction.atomic():
            _lock(models)
            if not replace and Player.objects.exists():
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
