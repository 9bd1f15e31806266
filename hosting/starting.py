"""What a command does before the site runs, and after."""

import argparse
import errno
import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any, NoReturn

import django
from django.apps import apps
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, OperationalError, connection
from django.db.migrations.executor import MigrationExecutor

from kabale.solver_pool import stop_solvers

_MIGRATION_LOCK = 0x6B6162616C65  # any number, as long as it is always the same
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def set_up() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
    with plain_failures():
        django.setup()


@contextmanager
def plain_failures() -> Iterator[None]:
    """An operator's mistake or a full disk gets a sentence, not a traceback."""
    try:
        yield
    except ImproperlyConfigured as error:
        print(f"kabale: {error}", file=sys.stderr)
        raise SystemExit(2) from None
    except OperationalError as error:
        raise SystemExit(f"kabale: The database cannot be used: {str(error).splitlines()[0]}") from None
    except OSError as error:
        if error.errno not in _NO_ROOM:
            raise
        raise SystemExit(f"kabale: A file cannot be written: {error.strerror}. Make room on the disk.") from None


def require_database() -> None:
    """Stops with the cause, where the pool would say only that it had waited."""
    if connection.vendor == "postgresql":
        _own_connection().close()


def prepare() -> None:
    """Migrates, and makes sure of the static files and of today's deals. It is safe to repeat."""
    from games.services.dailies import todays_dailies
    from hosting.static import collect

    with plain_failures():
        _migrate()
        collect()
        todays_dailies()
    connection.close()


def leave() -> NoReturn:
    """Waits for no thread: what was acknowledged is committed, and a sweep finds an unfinished task's work again."""
    logging.disable()
    stop_solvers()
    _checkpoint()
    sys.stdout.flush()
    os._exit(0)


def add_address_options(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in (default: %(default)s)")
    parser.add_argument("--port", default=8000, type=_port, help="(default: %(default)s)")


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > 65535:
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not “{text}”")
    return int(text)


def _checkpoint() -> None:
    """Moves the write-ahead log into SQLite's main file, as closing every thread's connection would."""
    if apps.ready and connection.vendor == "sqlite":
        with suppress(DatabaseError), connection.cursor() as cursor:  # on a full disk, the log keeps the data
            cursor.execute("PRAGMA busy_timeout = 5000")
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _migrate() -> None:
    with _one_at_a_time():
        executor = MigrationExecutor(connection)
        if executor.migration_plan(executor.loader.graph.leaf_nodes()):
            print("Setting up the database …", file=sys.stderr, flush=True)
            call_command("migrate", interactive=False, verbosity=0)


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    if connection.vendor != "postgresql":
        yield
        return
    # On a connection of its own and not the pool's, so that closing it lets go of the lock.
    with _own_connection() as holder:
        holder.execute(f"SELECT pg_advisory_lock({_MIGRATION_LOCK})")
        yield


def _own_connection() -> Any:
    database = connection.Database  # type: ignore[attr-defined]
    try:
        return database.connect(**connection.get_connection_params(), autocommit=True)
    except database.Error as error:
        raise SystemExit(f"kabale: The database of DATABASE_URL cannot be used: {str(error).splitlines()[0]}") from None
