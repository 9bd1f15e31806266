"""Queries on a hot path. Building the SQL costs the ORM several times what running it does, so it is built once."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import UTC, date, datetime
from functools import cache, cached_property
from typing import Any, Generic, TypeVar
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connections
from django.db.models import Model, QuerySet

M = TypeVar("M", bound=Model)
Value = UUID | int | str | date

# Values that no query has among its own constants, and that fit the smallest column.
_STAND_INS: dict[type, Callable[[int], Value]] = {
    UUID: lambda index: UUID(int=index + 1),
    int: lambda index: 32_700 + index,
    str: lambda index: f"stand-in {index}",
    date: lambda index: date(1001 + index, 1, 1),
    datetime: lambda index: datetime(1001 + index, 1, 1, tzinfo=UTC),
}


class Prepared:
    """`build` takes one value of each of `kinds` and gives a `values_list`. It is called once, with stand-ins."""

    def __init__(self, build: Callable[..., QuerySet[Any, Any]], *kinds: type[Value]) -> None:
        self._build, self._kinds = build, kinds

    def rows(self, *values: Value) -> list[Any]:
        sql, constants, places, compiler, converters = self._compiled
        connection, parameters = connections[DEFAULT_DB_ALIAS], constants.copy()
        for value, its_places in zip(values, places, strict=True):
            for place in its_places:
                parameters[place] = _as_stored(value, connection)
        with connection.cursor() as cursor:
            cursor.execute(sql, parameters)
            rows: list[Any] = cursor.fetchall()
        return list(compiler.apply_converters(rows, converters)) if converters else rows

    @cached_property
    def _compiled(self) -> tuple[str, list[Any], list[list[int]], Any, Any]:
        stand_ins = [_STAND_INS[kind](index) for index, kind in enumerate(self._kinds)]
        compiler = self._build(*stand_ins).query.get_compiler(DEFAULT_DB_ALIAS)
        sql, parameters = compiler.as_sql()
        stored = [_as_stored(stand_in, compiler.connection) for stand_in in stand_ins]
        places = [[place for place, value in enumerate(parameters) if value == wanted] for wanted in stored]
        if not all(places):
            raise TypeError("A prepared query must pass each of its values to the database as it is.")
        converters = compiler.get_converters([column for column, *_ in compiler.select])
        return sql, list(parameters), places, compiler, converters


class Lookup(Generic[M]):
    """`model.objects.select_related(related).defer(*defer).filter(**conditions)`.

    A condition that is given as a type gets its value from `find`, in that order.
    """

    def __init__(self, model: type[M], related: str = "", defer: Collection[str] = (), **conditions: Any) -> None:
        self._model, self._related, self._defer = model, related, defer
        kinds = {name: kind for name, kind in conditions.items() if isinstance(kind, type)}

        def build(*values: Value) -> QuerySet[Any, Any]:
            given = conditions | dict(zip(kinds, values, strict=True))
            return model._default_manager.filter(**given).values_list(*self._columns)

        self._query = Prepared(build, *kinds.values())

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
    connection = connections[DEFAULT_DB_ALIAS]
    sql, fields = _update(model, tuple(changes), tuple(where))
    given = zip(fields, (*changes.values(), *where.values()), strict=True)
    with connection.cursor() as cursor:
        cursor.execute(sql, [field.get_db_prep_save(value, connection) for field, value in given])
        return int(cursor.rowcount)


@cache
def _update(model: type[Model], changed: tuple[str, ...], where: tuple[str, ...]) -> tuple[str, list[Any]]:
    fields: list[Any] = [model._meta.get_field(name) for name in changed + where]
    terms = [f'"{field.column}" = %s' for field in fields]
    settings, conditions = ", ".join(terms[: len(changed)]), " AND ".join(terms[len(changed) :])
    return f'UPDATE "{model._meta.db_table}" SET {settings} WHERE {conditions}', fields


def _as_stored(value: Value, connection: Any) -> object:
    if isinstance(value, UUID):
        return value if connection.features.has_native_uuid_field else value.hex
    if isinstance(value, datetime):
        return connection.ops.adapt_datetimefield_value(value)
    return connection.ops.adapt_datefield_value(value) if isinstance(value, date) else value
