"""Between the database's rows and a backup's.

The tables are taken as a set of migrations leaves them, which need not be as today's models have them.
"""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import IO, Any

from django.conf import settings
from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model
from django.utils import timezone

from hosting.backups.archive import BackupError, Header, Reader, TableDump, write


def known_migrations() -> set[tuple[str, str]]:
    return set(MigrationLoader(None).graph.nodes)


def applied_migrations() -> list[tuple[str, str]]:
    applied = set(MigrationRecorder(connection).applied_migrations())
    if not applied <= known_migrations():
        raise BackupError("The site runs a later release than this command. Use the site's own.")
    return sorted(applied)


def models_by_table(migrations: Collection[tuple[str, str]]) -> dict[str, type[Model]]:
    models = MigrationLoader(None).project_state(list(migrations)).apps.get_models(include_auto_created=True)
    return {model._meta.db_table: model for model in models if model._meta.managed and not model._meta.proxy}


def _fields_by_column(model: type[Model]) -> dict[str, Any]:
    fields: Any = model._meta.concrete_fields
    return {field.column: field for field in fields if not field.generated}


def quoted(names: Collection[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, names))


def save(stream: IO[bytes]) -> None:
    """A backup of one moment, while players go on."""
    migrations = applied_migrations()
    if not migrations:
        raise BackupError("The database holds no site. Set KABALE_DATA_DIR or DATABASE_URL as the site has them.")
    models = models_by_table(migrations)
    keys = [settings.SECRET_KEY] if settings.KABALE_KEY_IS_GENERATED else []
    if settings.KABALE_RESTORED_KEYS_FILE.exists():
        keys += settings.KABALE_RESTORED_KEYS_FILE.read_text().split()
    with _one_moment(models):
        header = Header(timezone.now().isoformat(timespec="seconds"), migrations, keys)
        write(stream, header, (_table(name, model) for name, model in sorted(models.items())))


def _table(name: str, model: type[Model]) -> TableDump:
    fields = _fields_by_column(model)
    rows = model._base_manager.order_by().values_list(*(field.attname for field in fields.values()))
    return TableDump(name, list(fields), rows.iterator())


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


def load(backup: Reader, models: Mapping[str, type[Model]]) -> None:
    """Past the models, so that no default, clock or signal changes a value. The caller holds the transaction."""
    awaited = dict(models)
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(models)))
    try:
        for table in backup.tables():
            fields = _fields_by_column(awaited.pop(table.name))
            _insert(table, [fields[column] for column in table.columns])
        connection.check_constraints()
    except (DataError, IntegrityError, KeyError, TypeError, ValidationError, ValueError) as error:
        # The error's own text may quote a secret.
        raise BackupError(f"The backup's rows do not fit the database ({type(error).__name__}).") from None
    if awaited:
        raise BackupError(f"The backup lacks the table {min(awaited)}.")
    with connection.cursor() as cursor:
        for statement in connection.ops.sequence_reset_sql(no_style(), list(models.values())):
            cursor.execute(statement)


def _insert(table: TableDump, fields: list[Any]) -> None:
    target = f"{quoted([table.name])} ({quoted(table.columns)})"
    rows: Any = _prepared(table, fields)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})", rows)


def _prepared(table: TableDump, fields: list[Any]) -> Iterator[list[Any]]:
    for row in table.rows:
        pairs = zip(fields, row, strict=True)
        yield [
            None if value is None else field.get_db_prep_save(field.to_python(value), connection)
            for field, value in pairs
        ]
