"""The tables as a set of migrations leaves them, which need not be as today's models have them."""

from collections.abc import Collection
from typing import Any

from django.db import connection
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder
from django.db.models import Model

from hosting.backups.archive import BackupError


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


def fields_by_column(model: type[Model]) -> dict[str, Any]:
    fields: Any = model._meta.concrete_fields
    return {field.column: field for field in fields if not field.generated}


def quoted(names: Collection[str]) -> str:
    return ", ".join(map(connection.ops.quote_name, names))
