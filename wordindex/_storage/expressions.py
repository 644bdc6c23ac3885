"""SQL that each database words differently."""

import json
from collections.abc import Iterable
from typing import Any

from sqlalchemy import ColumnElement, Select, Text, cast, func, literal, select
from sqlalchemy.types import JSON, TypeEngine

from wordindex._storage.rack_sql import glob_as_regex


def matches_glob(dialect: str, column: ColumnElement[str], glob: str) -> ColumnElement[bool]:
    """For a GLOB over tile codes. Neither database backtracks without bound, however many `*` there are."""
    if dialect == "sqlite":
        return column.bool_op("GLOB")(glob)
    return column.regexp_match(glob_as_regex(glob))


def contains_text(dialect: str, column: ColumnElement[str], text: str) -> ColumnElement[bool]:
    """Ignoring letter case in any alphabet, which LIKE does only for A to Z or by the collation."""
    parts = []
    for char in text:
        cases = "".join(sorted({case for case in (char, char.lower(), char.upper()) if len(case) == 1}))
        if dialect == "sqlite":
            parts.append(f"[{cases}]" if len(cases) > 1 or char in "*?[" else char)
        else:
            parts.append("[" + "".join(f"\\U{ord(case):08x}" for case in cases) + "]")
    if dialect == "sqlite":
        return column.bool_op("GLOB")(f"*{''.join(parts)}*")
    return column.regexp_match("".join(parts))


def one_of(dialect: str, values: Iterable[str | int], kind: TypeEngine[Any]) -> Select[Any]:
    """Any number of values as a subquery with one parameter."""
    as_json = literal(json.dumps(list(values)), Text)
    if dialect == "sqlite":
        return select(func.json_each(as_json).table_valued("value").c.value)
    return select(cast(func.json_array_elements_text(cast(as_json, JSON)), kind))


def zero_padded(dialect: str, number: ColumnElement[int], digits: int) -> ColumnElement[str]:
    if dialect == "sqlite":
        return func.printf(f"%0{digits}d", number, type_=Text)
    return func.lpad(cast(number, Text), digits, "0", type_=Text)
