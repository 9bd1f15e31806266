"""Keeping two workers from doing the same chore at once."""

from collections.abc import Iterator
from contextlib import contextmanager
from zlib import crc32

from django.db import connection, transaction


@contextmanager
def one_at_a_time(chore: str) -> Iterator[None]:
    """A transaction that waits for any other of the same chore. On SQLite, every transaction does."""
    with transaction.atomic():
        if connection.vendor == "postgresql":
            with connection.cursor() as cursor:
                cursor.execute("SELECT pg_advisory_xact_lock(%s)", [crc32(chore.encode())])
        yield
