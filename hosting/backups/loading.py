"""Putting a backup's rows in place of the database's. The caller holds the transaction."""

from collections.abc import Iterator, Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management.color import no_style
from django.db import DataError, IntegrityError, connection
from django.db.models import Model

from hosting.backups.archive import BackupError, Reader, Table
from hosting.backups.tables import fields_by_column, quoted


def load(backup: Reader, models: Mapping[str, type[Model]]) -> None:
    """Past the models, so that no default, clock or signal changes a value."""
    awaited = dict(models)
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), list(models)))
    try:
        for table in backup.tables():
            fields = fields_by_column(awaited.pop(table.name))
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


def _insert(table: Table, fields: list[Any]) -> None:
    target = f"{quoted([table.name])} ({quoted(table.columns)})"
    rows: Any = _prepared(table, fields)
    with connection.cursor() as cursor:
        if connection.vendor == "postgresql":
            with connection.wrap_database_errors, cursor.copy(f"COPY {target} FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        else:
            cursor.executemany(f"INSERT INTO {target} VALUES ({', '.join(['%s'] * len(fields))})", rows)


def _prepared(table: Table, fields: list[Any]) -> Iterator[list[Any]]:
    for row in table.rows:
        pairs = zip(fields, row, strict=True)
        yield [
            None if value is None else field.get_db_prep_save(field.to_python(value), connection)
            for field, value in pairs
        ]
