"""Queries on a hot path. Building the SQL costs the ORM several times what running it does, so it is built once."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
Value = UUID | int | str


class Prepared:
    """`build` gives a `values_list` in which any value stands in for each of those that `rows` will be given."""

    def __init__(self, build: Callable[[], QuerySet[Any, Any]]) -> None:
        self._build = build

    def rows(self, *values: Value) -> list[list[Any]]:
        sql, compiler, converters = self._compiled
        with connections[DEFAULT_DB_ALIAS].cursor() as cursor:
            cursor.execute(sql, [value.hex if isinstance(value, UUID) else value for value in values])
            return list(compiler.apply_converters(cursor.fetchall(), converters))

    @cached_property
    def _compiled(self) -> tuple[str, Any, Any]:
        compiler = self._build().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, _stand_ins = compiler.as_sql()
        return sql, compiler, compiler.get_converters([column for column, *_ in compiler.select])


class Lookup(Generic[M]):
    """`model.objects.select_related(related).filter(field=value).first()`, for a unique field given with a stand-in."""

    def __init__(self, model: type[M], related: str = "", **field: Value) -> None:
        self._model, self._related = model, related
        self._query = Prepared(lambda: model._default_manager.filter(**field).values_list(*self._columns))

    def find(self, value: Value) -> M | None:
        for row in self._query.rows(value):
            count = len(_names(self._model))
            found = _instance(self._model, row[:count])
            if any(column is not None for column in row[count:]):
                setattr(found, self._related, _instance(self._related_model, row[count:]))
            return found
        return None

    @property
    def _columns(self) -> list[str]:
        theirs = _names(self._related_model) if self._related else []
        return [*_names(self._model), *(f"{self._related}__{name}" for name in theirs)]

    @property
    def _related_model(self) -> Any:
        return self._model._meta.get_field(self._related).related_model


def update_rows(model: type[Model], where: Mapping[str, object], changes: Mapping[str, object]) -> int:
    """`model.objects.filter(**where).update(**changes)`, for plain values."""
    connection, field = connections[DEFAULT_DB_ALIAS], model._meta.get_field
    named: list[tuple[Any, object]] = [(field(name), value) for name, value in (*changes.items(), *where.items())]
    terms = [f'"{field.column}" = %s' for field, _value in named]
    settings, conditions = ", ".join(terms[: len(changes)]), " AND ".join(terms[len(changes) :])
    with connection.cursor() as cursor:
        values = [field.get_db_prep_save(value, connection) for field, value in named]
        cursor.execute(f'UPDATE "{model._meta.db_table}" SET {settings} WHERE {conditions}', values)
        return int(cursor.rowcount)


@cache
def _names(model: type[Model]) -> list[str]:
    return [field.attname for field in model._meta.concrete_fields]


def _instance(model: type[M], values: Sequence[Any]) -> M:
    return model.from_db(DEFAULT_DB_ALIAS, _names(model), values)
