"""Brings an earlier release's backup up to this one, by migrating it in a scratch database.

It has a process of its own, where the scratch database is the only one, so no migration can reach the real site.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO

import django
from django.core.management import call_command
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor

from hosting.backups.archive import BackupError, Reader
from hosting.backups.loading import load
from hosting.backups.saving import save
from hosting.backups.tables import models_by_table


@contextmanager
def upgraded(backup: IO[bytes]) -> Iterator[IO[bytes]]:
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
