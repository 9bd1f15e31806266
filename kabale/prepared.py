"""Queries on a hot path. Building the SQL costs the ORM several times what running it does, so it is built once."""

from collections.abc import Callable
from functools import cached_property
from typing import Any
from uuid import UUID

from django.db import DEFAULT_DB_ALIAS, connection
from django.db.models import QuerySet


class Prepared:
    """`build` gives a `values_list` in which any value stands in for each of those that `rows` will be given."""

    def __init__(self, build: Callable[[], QuerySet[Any, Any]]) -> None:
        self._build = build

    def rows(self, *values: UUID | int | str) -> list[list[Any]]:
        sql, compiler, converters = self._compiled
        with connection.cursor() as cursor:
            cursor.execute(sql, [value.hex if isinstance(value, UUID) else value for value in values])
            return list(compiler.apply_converters(cursor.fetchall(), converters))

    @cached_property
    def _compiled(self) -> tuple[str, Any, Any]:
        compiler = self._build().query.get_compiler(DEFAULT_DB_ALIAS)
        sql, _stand_ins = compiler.as_sql()
        return sql, compiler, compiler.get_converters([column for column, *_ in compiler.select])
