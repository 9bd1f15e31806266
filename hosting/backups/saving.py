"""Writing a backup of one moment, while players go on."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager
from typing import IO

from django.conf import settings
from django.db import connection, transaction
from django.db.models import Model
from django.utils import timezone

from hosting.backups import archive
from hosting.backups.archive import BackupError
from hosting.backups.tables import applied_migrations, fields_by_column, models_by_table, quoted


def save(stream: IO[bytes]) -> None:
    migrations = applied_migrations()
    if not migrations:
        raise BackupError("The database holds no site. Set KABALE_DATA_DIR or DATABASE_URL as the site has them.")
    models = models_by_table(migrations)
    keys = [settings.SECRET_KEY] if settings.KABALE_KEY_IS_GENERATED else []
    if settings.KABALE_RESTORED_KEYS_FILE.exists():
        keys += settings.KABALE_RESTORED_KEYS_FILE.read_text().split()
    with _one_moment(models):
        header = archive.Header(timezone.now().isoformat(timespec="seconds"), migrations, keys)
        archive.write(stream, header, (_table(name, model) for name, model in sorted(models.items())))


def _table(name: str, model: type[Model]) -> archive.Table:
    fields = fields_by_column(model)
    rows = model._base_manager.order_by().values_list(*(field.attname for field in fields.values()))
    return archive.Table(name, list(fields), rows.iterator())


@contextmanager
def _one_moment(tables: Collection[str]) -> Iterator[None]:
    """Every read sees the database as it was at the first, and no writer waits."""
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                cursor.execute(f"LOCK {quoted(tables)} IN ACCESS SHARE MODE")  # against a restore or a migration
                yield
        else:
            cursor.execute("BEGIN DEFERRED")  # `atomic` would take the write lock
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
