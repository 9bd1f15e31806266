"""Queries on a hot path. Building the SQL costs the ORM several times what running it does, so it is built once."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import date
from functools import cached_property
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, Q, QuerySet

M = TypeVar("M", bound=Model)
Value = UUID | int | str | date


class Prepared:
    """`build` gives a `values_list` in which any value stands in for each of those that `rows` will be given."""

    def __init__(self, build: Callable[[], QuerySet[Any, Any]]) -> None:
        self._build = build

    def rows(self, *values: Value) -> list[list[Any]]:
        sql, compiler, converters = self._compiled
        values = tuple(value.hex if isinstance(value, UUID) else value for value in values)
        rows = _execute(connections[DEFAULT_DB_ALIAS], sql, values).fetchall()
        return list(compiler.apply_converters(rows, converters))

    @cached_property
    def _compiled(self) -> tuple[str, Any, Any]:
        compiler = self._build().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, _stand_ins = compiler.as_sql()
        return sql, compiler, compiler.get_converters([column for column, *_ in compiler.select])


class Lookup(Generic[M]):
    """`model.objects.select_related(related).defer(*defer).filter(**stand_ins)`, with other values, in that order.

    True and False stand for themselves: the ORM writes them into the SQL, so they take no value.
    """

    def __init__(self, model: type[M], related: str = "", defer: Collection[str] = (), **stand_ins: Value) -> None:
        self._model, self._related, self._defer = model, related, defer
        conditions = Q(*stand_ins.items())  # as keywords they would be sorted
        self._query = Prepared(lambda: model._default_manager.filter(conditions).values_list(*self._columns))

    def find(self, *values: Value) -> M | None:
        return next(iter(self.find_all(*values)), None)

    def find_all(self, *values: Value) -> list[M]:
        return [self._with_related(row) for row in self._query.rows(*values)]

    def _with_related(self, row: Sequence[Any]) -> M:
        count = len(self._own)
        found = self._model.from_db(DEFAULT_DB_ALIAS, self._own, row[:count])
        if any(column is not None for column in row[count:]):
            setattr(found, self._related, self._related_model.from_db(DEFAULT_DB_ALIAS, self._theirs, row[count:]))
        return found

    @property
    def _columns(self) -> list[str]:
        return [*self._own, *(f"{self._related}__{name}" for name in self._theirs)]

    @cached_property
    def _own(self) -> list[str]:
        return self._names_of(self._model, "")

    @cached_property
    def _theirs(self) -> list[str]:
        return self._names_of(self._related_model, f"{self._related}__") if self._related else []

    @cached_property
    def _related_model(self) -> Any:
        return self._model._meta.get_field(self._related).related_model

    def _names_of(self, model: type[Model], prefix: str) -> list[str]:
        return [field.attname for field in model._meta.concrete_fields if prefix + field.name not in self._defer]


def update_rows(model: type[Model], where: Mapping[str, object], changes: Mapping[str, object]) -> int:
    """`model.objects.filter(**where).update(**changes)`, for plain values."""
    connection, field = connections[DEFAULT_DB_ALIAS], model._meta.get_field
    named: list[tuple[Any, object]] = [(field(name), value) for name, value in (*changes.items(), *where.items())]
    terms = [f'"{field.column}" = %s' for field, _value in named]
    settings, conditions = ", ".join(terms[: len(changes)]), " AND ".join(terms[len(changes) :])
    values = [field.get_db_prep_save(value, connection) for field, value in named]
    sql = f'UPDATE "{model._meta.db_table}" SET {settings} WHERE {conditions}'
    return int(_execute(connection, sql, values).rowcount)


def _execute(connection: Any, sql: str, values: Sequence[object]) -> Any:
    """Gives the cursor. Django's own writes the values into the SQL, so that PostgreSQL must plan each query anew."""
    if connection.vendor != "postgresql":
        (cursor := connection.cursor()).execute(sql, values)
        return cursor
    connection.ensure_connection()
    connection.connection.prepare_threshold = 1
    with connection.wrap_database_errors:
        return connection.Database.Cursor(connection.connection).execute(sql, values)
