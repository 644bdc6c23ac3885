"""Groups of keywords that several methods take, for type checkers."""

from collections.abc import Callable
from typing import TypedDict

from wordindex._lexicons.results import EditSummary

Report = Callable[[EditSummary], object]
"""A function that is called once, with the summary of an edit, or of the list that was added to a quiz."""


class ListOptions(TypedDict, total=False):
    """The fields of `ReadingOptions`, as programs may give them."""

    format: str | None
    encoding: str | None
    member: str | None
    skip_rows: int | None
    header: bool | None
    column: str | int | None
    weight_column: str | int | None
    definition_column: str | int | None
    decimal_mark: str | None
    line_regex: str | None
    expand: bool | None
    phrases: bool
    min_length: int
    skip_capitalized: bool | None
    skip_abbreviations: bool | None
