"""Making users' text safe to show or store: in messages, terminals, JSON, spreadsheets and the database."""

import io
import json
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from wordindex._errors import InputError

# Controls, lone surrogates, and format characters such as a right-to-left override.
_INVISIBLE = {"Cc", "Cf", "Cs", "Zl", "Zp"}
_QUOTED_LENGTH = 60
_MOST_SHOWN = 12
_readable_json = json.JSONEncoder(ensure_ascii=False).encode  # `json.dumps` would make an encoder for each line


def printable(text: str) -> str:
    """The text with its control characters written out, so that none can steer a terminal."""
    if text.isprintable():
        return text
    return "".join(ascii(char)[1:-1] if unicodedata.category(char) in _INVISIBLE else char for char in text)


def quoted(text: object) -> str:
    """A value to name in a message: printable, shortened and in quotes."""
    text = str(text)
    if len(text) > _QUOTED_LENGTH:
        text = text[:_QUOTED_LENGTH] + "..."
    return f'"{printable(text)}"'


def json_line(value: Mapping[str, Any]) -> str:
    """One line of JSON. Accents stay readable, unless a control character makes it safer to escape all but ASCII."""
    line = _readable_json(value)
    return line if line.isprintable() else json.dumps(value)


def counted(count: int, singular: str, plural: str = "") -> str:
    return f"{count:,} {singular if count == 1 else plural or singular + 's'}"


def listed(items: Iterable[str], conjunction: str = "and") -> str:
    *others, last = items
    return f"{', '.join(others)} {conjunction} {last}" if others else last


def check_storable(text: object, what: str, max_length: int) -> str:
    """Refuse text that is too long, or that one of the two databases could not hold."""
    if not isinstance(text, str):
        raise InputError(what, f" must be text, not {quoted(text)}")
    if len(text) > max_length:
        raise InputError(what, f" has {len(text):,} characters; the limit is {max_length:,}")
    if any(char == "\0" or "\ud800" <= char <= "\udfff" for char in text):
        raise InputError(what, f" {quoted(text)} holds a NUL or bytes that are not UTF-8 text")
    return text


def csv_text(rows: Iterable[Iterable[object]], delimiter: str = ",") -> str:
    """The rows as CSV. Each ends with a carriage return and a line feed."""
    import csv  # here, so that a quick query does not load it

    csv.writer(text := io.StringIO(), delimiter=delimiter).writerows(rows)
    return text.getvalue()


def guarded_cell(text: str) -> str:
    """The text, with an apostrophe in front if a spreadsheet would run it as a formula: =1+1 becomes '=1+1.

    Text that looks guarded already gets one more, so that `unguarded_cell` can always undo it: '=1 becomes ''=1.
    """
    return "'" + text if _needs_guard(text) else text


def unguarded_cell(text: str) -> str:
    return text[1:] if text.startswith("'") and _needs_guard(text) else text


def _needs_guard(text: str) -> bool:
    return text.lstrip("'").lstrip('" ').startswith(("=", "+", "-", "@", "\t", "\r"))


def choices(names: Sequence[str], wanted: str | None = None) -> str:
    """The names as '"a", "b" or "c"'. A long list is cut short, so those most like `wanted` come first."""
    if wanted is not None:
        from difflib import get_close_matches

        by_lower_case = {name.lower(): name for name in names}
        close = [by_lower_case[name] for name in get_close_matches(wanted.lower()[:200], by_lower_case, cutoff=0.4)]
        names = list(dict.fromkeys([*close, *names]))
    more = [f"one of {len(names) - _MOST_SHOWN:,} more"] if len(names) > _MOST_SHOWN else []
    return listed([*map(quoted, names[:_MOST_SHOWN]), *more], "or")
