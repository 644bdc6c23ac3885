"""Where in a JSON document the words are, and which part of each item is the word."""

import re
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from wordindex._errors import InputError, Message, Option
from wordindex._files.text_file import TextFile
from wordindex._lists.entries import looks_like_phrase, looks_like_word
from wordindex._lists.guessing.columns import with_columns
from wordindex._lists.guessing.sample import (
    HEAD_LINES,
    NEARLY_ALL,
    RECORD_KEYS,
    ListSource,
    half,
    most,
    nearly_all,
    over_half,
)
from wordindex._lists.guessing.table import Table, are_tags
from wordindex._lists.guessing.top import is_header
from wordindex._lists.headings import (
    DEFINITION_HEADINGS,
    EXPORT_HEADINGS,
    KNOWN_HEADINGS,
    LIST_KEYS,
    WORD_HEADINGS,
    is_part_of_speech,
)
from wordindex._lists.json_rows import KEYED_HEADINGS, json_items, json_rows, text_of
from wordindex._lists.json_stream import STARTS, JsonStream
from wordindex._lists.plan import Plan
from wordindex._text import choices, quoted

_EVERY_GROUP, _THE_KEYS = "*", "key"  # what --column may say
_LINES_SUFFIXES = (".jsonl", ".ndjson")


def is_json(file: TextFile) -> bool:
    start = next((piece.lstrip() for piece in file.pieces() if piece.strip()), "")
    if file.suffix in (".json", *_LINES_SUFFIXES):
        return bool(start) and not start[0].isalpha()
    return re.match(r'\[\s*["\[{\]]|\{\s*["}]', start) is not None  # not [CH]ICO


def json_plan(source: ListSource) -> Plan:
    file, options, column = source.file, source.options, source.options.column
    stream = JsonStream(file)
    kind, value = stream.event()
    outline = stream.outline(kind, value, HEAD_LINES, column)
    is_said_to_be_lines = options.format == "jsonl" or file.suffix in _LINES_SUFFIXES
    is_one_record = _is_word_record(outline) and (is_said_to_be_lines or not _is_glossary(outline))
    if kind not in STARTS or stream.event()[0] != "end" or is_one_record:
        plan = source.new_plan("jsonl")
    else:
        path = (None,) if column == _EVERY_GROUP else _path(file.name, outline, column)
        notes = tuple(f"The words were taken from {quoted(key)}." for key in path if key is not None)
        plan = replace(source.new_plan("json"), path=path, notes=notes)
    if column in (*plan.path, _EVERY_GROUP):
        source = source._replace(options=replace(options, column=None))
    plan = _with_items(source, plan)
    return replace(plan, column_option=column) if plan.path or plan.style == "keyed" else plan


def _with_items(source: ListSource, plan: Plan) -> Plan:
    options, sample = source.options, list(islice(json_items(source.file, plan), HEAD_LINES))
    keys = [key for _, key, _ in sample if key is not None]
    fields = tuple(dict.fromkeys(chain(*(value for _, _, value in sample if isinstance(value, dict)))))
    asks_for_keys = options.column == _THE_KEYS and _THE_KEYS not in fields
    if keys and (asks_for_keys or (options.column is None and not nearly_all(map(str.isdigit, keys)))):
        fields = tuple(field for field in fields if field.lower() not in DEFINITION_HEADINGS)
        plan = replace(plan, style="keyed", fields=fields, header=KEYED_HEADINGS + fields, column=0)
        table = Table([row for _, row in json_rows(sample, plan)], plan.header)
        return replace(with_columns(source, plan, table), is_guess=False)
    plan = replace(plan, style="records" if fields else "arrays", fields=fields, header=fields or None)
    rows = [row for _, row in json_rows((it for it in sample if isinstance(it[2], dict if fields else list)), plan)]
    is_asked = options.header or any((options.column, options.weight_column, options.definition_column))
    if not fields and not is_asked and all(map(looks_like_word, chain(*rows))) and set(map(len, rows)) != {2}:
        return replace(plan, style="words")
    may_be_headed = not fields and bool(rows) and options.header is not False
    if may_be_headed and (options.header or is_header(rows[0], Table(rows[1:]), options)):
        plan, rows = replace(plan, header=tuple(rows[0])), rows[1:]
    return with_columns(source, plan, Table(rows, plan.header))


def _path(name: str, outline: Any, column: str | None) -> tuple[str | None, ...]:
    """The keys that lead to the list; None stands for each of several groups."""
    if isinstance(outline, list):
        group = outline[0] if outline and isinstance(outline[0], dict) and not _is_word_record(outline[0]) else {}
        keys = [key for key in group if key == column or (column is None and key.lower() in LIST_KEYS)]
        return next(((None, key) for key in keys if _is_word_list(group[key])), ())
    lists = {key: value for key, value in outline.items() if _is_word_list(value)}
    if _are_records(list(outline.values())) or (column == _THE_KEYS and column not in outline):
        return ()
    if column in outline and isinstance(outline[column], dict | list):
        return (column, *_path(name, outline[column], None))
    is_grouped = all(len(key) == 1 or key.isdigit() for key in outline)  # by initial or by length
    if lists and is_grouped and all(isinstance(value, dict | list) for value in outline.values()):
        return (None,)
    is_wrapper = len(outline) <= RECORD_KEYS
    if not is_wrapper and not _are_groups(outline, lists):
        return ()
    chosen = [key for key in lists if key.lower() in LIST_KEYS and is_wrapper]
    chosen = chosen or [key for key in lists if isinstance(lists[key], list)] or list(lists)
    # One short list beside other keys may as well be the synonyms of one word in a glossary.
    is_short = any(len(lists[key]) < len(outline) - 1 for key in chosen)
    others = [it for key, it in outline.items() if isinstance(it, list) and key not in chosen]
    has_rivals = any(looks_like_word(text_of(item)) for item in chain(*others))
    if len(chosen) > 1 or (chosen and chosen[0].lower() not in LIST_KEYS and (is_short or has_rivals)):
        raise InputError(
            Message(f"{name} holds several lists; choose one with ", Option("column")),
            Message(f", such as {choices(chosen[:10])}, or take them all with ", Option("column", _EVERY_GROUP)),
            Message(", or their names with ", Option("column", _THE_KEYS)),
        )
    return (chosen[0], *_path(name, lists[chosen[0]], column)) if chosen else ()


def _are_groups(outline: dict[str, Any], lists: dict[str, Any]) -> bool:
    """Whether many keys may name groups of words, such as lessons: what they hold is words too, and no labels."""
    if len(lists) < NEARLY_ALL * len(outline):
        return False
    keys = [key for group in lists.values() if isinstance(group, dict) for key in group]
    words = [word for group in lists.values() if isinstance(group, list) for word in group if isinstance(word, str)]
    has_words = (words and not most(map(is_part_of_speech, words))) or (keys and not are_tags(keys))
    has_records = any(isinstance(group, list) and _is_word_record(group[0]) for group in lists.values())
    return bool(has_words) or has_records or not half(map(looks_like_phrase, outline))


def _is_word_list(value: Any) -> bool:
    if isinstance(value, dict):
        return bool(value) and not _are_records([value])
    items = value if isinstance(value, list) else ()
    return over_half(isinstance(item, dict | list) or looks_like_word(text_of(item)) for item in items)


def _is_word_record(value: Any) -> bool:
    """Such as {"word": "cat", "score": 5}."""
    if isinstance(value, dict) and tuple(value) == EXPORT_HEADINGS and isinstance(value["word"], str):
        return True
    fields = value.items() if isinstance(value, dict) and len(value) <= RECORD_KEYS else ()
    return any(key.lower() in WORD_HEADINGS and looks_like_word(text_of(field)) for key, field in fields)


def _is_glossary(value: dict[str, Any]) -> bool:
    """Such as {"answer": "reply", "big": "large"}, where one of the words only happens to be a heading."""
    is_text = all(isinstance(meaning, str) and looks_like_phrase(key) for key, meaning in value.items())
    return is_text and any(key.lower() not in KNOWN_HEADINGS for key in value)


def _are_records(values: list[Any]) -> bool:
    """Objects that each describe one word, as opposed to objects that hold words."""
    if not values or not all(isinstance(value, dict) for value in values):
        return False
    if len(values) > 1 and values[0] and nearly_all(value.keys() == values[0].keys() for value in values):
        return True
    holds_list = (key.lower() in LIST_KEYS and isinstance(inner, dict | list) for key, inner in values[0].items())
    return not any(holds_list) and half(key.lower() in KNOWN_HEADINGS for value in values for key in value)
