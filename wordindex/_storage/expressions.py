"""SQL that each database words differently. Each is worded when its statement is compiled, so callers need not know."""

import json
from collections.abc import Iterable
from typing import Any

from sqlalchemy import BinaryExpression, Boolean, ColumnElement, Dialect, Select, Text, cast, literal, select, true
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement
from sqlalchemy.sql.operators import custom_op
from sqlalchemy.types import TypeDecorator, TypeEngine

from wordindex._storage.lookups import any_case_pattern

_MATCHES: custom_op[bool] = custom_op("GLOB", precedence=5, is_comparison=True)


def contains_text(column: ColumnElement[str], text: str) -> ColumnElement[bool]:
    """Whether the column has the text, in any letter case. LIKE would not do that for every alphabet."""
    return _Match(column, literal(text, _TextInAnyCase()), _MATCHES, Boolean())


def one_of(values: Iterable[str | int], kind: TypeEngine[Any]) -> Select[Any]:
    """Any number of values as a subquery with one parameter."""
    members = _JsonMembers(literal(json.dumps(list(values)), Text)).table_valued("value")
    return select(cast(members.c.value, kind))


def is_among(column: ColumnElement[Any], values: Iterable[str | int]) -> ColumnElement[bool]:
    """An IN that only filters the rows that other clauses found. `IS TRUE` keeps it from using an index."""
    return column.in_(one_of(values, Text() if isinstance(column.type, Text) else column.type)).is_(true())


class _Match(BinaryExpression[bool]):
    """A GLOB in SQLite, and a regular expression in PostgreSQL."""

    inherit_cache = True


@compiles(_Match, "postgresql")
def _match_by_regex(match: _Match, compiler: SQLCompiler, **options: Any) -> str:
    return f"{compiler.process(match.left, **options)} ~ {compiler.process(match.right, **options)}"


class _TextInAnyCase(TypeDecorator[str]):
    impl = Text
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> str:
        return any_case_pattern(dialect.name, value)


class _JsonMembers(FunctionElement[Any]):
    name = "members"
    inherit_cache = True


@compiles(_JsonMembers)
def _json_each(members: _JsonMembers, compiler: SQLCompiler, **options: Any) -> str:
    return f"json_each({compiler.process(members.clauses, **options)})"


@compiles(_JsonMembers, "postgresql")
def _json_array_elements(members: _JsonMembers, compiler: SQLCompiler, **options: Any) -> str:
    return f"json_array_elements_text(CAST({compiler.process(members.clauses, **options)} AS JSON))"
