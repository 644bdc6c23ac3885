"""From the items of a JSON list to rows of cells."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from wordindex._files.text_file import TextFile
from wordindex._lists.entries import is_number
from wordindex._lists.headings import DEFINITION_HEADINGS, GLOSSES, SENSES
from wordindex._lists.json_stream import Item, JsonStream
from wordindex._lists.plan import Plan
from wordindex._lists.rows import NumberedRow

KEYED_HEADINGS = ("key", "value", "definition")


def json_items(file: TextFile, plan: Plan) -> Iterator[Item]:
    stream = JsonStream(file)
    if plan.format == "json":
        stream.event()  # the start of the one document
    return islice(stream.items(plan.path), plan.skip_rows, None)


def json_rows(items: Iterable[Item], plan: Plan) -> Iterator[NumberedRow]:
    """In the style "keyed" the keys are the words, and a value is a weight, a definition or a record of both."""
    fields, style = plan.fields, plan.style
    for line, key, value in items:
        if style == "words":  # an item is a word, or an array of them
            yield from ((line, [text_of(word)]) for word in (value if isinstance(value, list) else [value]))
        elif style == "keyed" and isinstance(value, dict):
            yield line, [text_of(key), "", _definition(value), *(text_of(value.get(field)) for field in fields)]
        elif style == "keyed":
            text = text_of(value)
            yield line, [text_of(key), text] if is_number(text) else [text_of(key), "", _definition(value)]
        elif isinstance(value, dict | list):
            values = [value.get(field) for field in fields] if isinstance(value, dict) else value
            row = list(map(text_of, values))
            if (at := plan.definition_column) is not None and at < len(row):
                row[at] = _definition(_first(values[at]) if fields[at : at + 1] == (SENSES,) else values[at])
            yield line, row
        else:
            yield line, [""] * (plan.column or 0) + [text_of(value)]


def text_of(value: Any) -> str:
    """Only a string can be a word: true and null must not become TRUE and NONE."""
    if isinstance(value, str):
        return value.replace("\0", "\ufffd")
    return "" if value is None or isinstance(value, dict | list | bool) else str(value)


def _first(senses: Any) -> str:
    """The first sense that has a definition."""
    return next(filter(None, map(_definition, senses if isinstance(senses, list) else [senses])), "")


def _definition(value: Any) -> str:
    if isinstance(value, dict):
        named = [inner for key, inner in value.items() if key.lower() in DEFINITION_HEADINGS]
        value = named or _first(value.get(SENSES) or value.get(GLOSSES))
    if isinstance(value, list):
        return "; ".join(filter(None, (_definition(inner).strip() for inner in value)))
    return text_of(value) if isinstance(value, str) else ""
