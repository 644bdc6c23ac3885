"""What a user may say about how a list is to be read.

A new option is a field of `ReadingOptions`. Every command and method that reads a list then takes it.
For users' type checkers, name it in `_api.keywords.ListOptions` too.
"""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from typing import Any

from wordindex._ranges import parse_count, parse_flag, wrong_value

Check = Callable[[Any, str], object]
"""From the value that was given, and the option's name, to the value that is used. It raises `InputError`."""


def _text(value: object, name: str) -> str | None:
    if not isinstance(value, str | None):
        raise wrong_value(name, "text", value)
    return value


def _name_or_number(value: object, name: str) -> str | None:
    return None if value is None else str(value)


def _length(value: int | None, name: str) -> int:
    return max(parse_count(value, name), 1)


def _count(value: int | None, name: str) -> int | None:
    return None if value is None else parse_count(value, name)


def _decimal_mark(value: object, name: str) -> object:
    if value not in (None, ".", ","):
        raise wrong_value(name, "'.' or ','", value)
    return value


def _option(check: Check, metavar: str | None, help: str, default: object = None, off: str | None = None) -> Any:
    return field(default=default, metadata={"check": check, "metavar": metavar, "help": help, "off": off})


def _switch(help: str) -> Any:
    return _option(parse_flag, None, help, default=False)


def _choice(off: str, help: str) -> Any:
    """A switch that the list decides unless it is given. `off` is the command's flag for False."""
    return _option(parse_flag, None, help, off=off)


def _column(help: str) -> Any:
    return _option(_name_or_number, "NAME_OR_NUMBER", help)


@dataclass(frozen=True)
class ReadingOptions:
    """None leaves the matter to be worked out from the list. A field's `metadata` has its metavar, help and check."""

    format: str | None = _option(_text, "FORMAT", "Such as plain, definitions, frequency, words, csv, tsv or json.")
    encoding: str | None = _option(_text, "NAME", "Such as utf-8 or cp1250.")
    member: str | None = _option(_name_or_number, "NAME", "The file in an archive, or a workbook's sheet.")
    skip_rows: int | None = _option(_count, "N", "Skip this many rows at the top, such as a title.")
    header: bool | None = _choice("no-header", "Whether the first row is a header.")
    column: str | None = _column("The column or JSON key of the words.")
    weight_column: str | None = _column("The column or JSON key of weights; 0 takes none.")
    definition_column: str | None = _column("The column or JSON key of definitions; 0 takes none.")
    decimal_mark: str | None = _option(_decimal_mark, ".|,", "The decimal mark of weights.")
    line_regex: str | None = _option(_text, "RE", "Read each line by its named groups word, weight and definition.")
    expand: bool | None = _choice("stems", "Of a hunspell dictionary, take every form (the default), or only stems.")
    phrases: bool = _switch("Keep entries with spaces or punctuation, as their letters.")
    min_length: int = _option(_length, "N", "Skip words of fewer tiles.", default=1)
    skip_capitalized: bool | None = _choice("keep-capitalized", "Skip names; a spelling dictionary does.")
    skip_abbreviations: bool | None = _choice("keep-abbreviations", "The same for entries such as GmbH, XVII and km.")

    def __post_init__(self) -> None:
        for option in fields(ReadingOptions):
            object.__setattr__(self, option.name, option.metadata["check"](getattr(self, option.name), option.name))
