"""Groups of keywords that several methods take, for type checkers."""

from typing import TypedDict

from wordindex._ranges import Range
from wordindex._times import Moment


class ListOptions(TypedDict, total=False):
    format: str | None
    encoding: str | None
    column: str | int | None
    member: str | None
    weight_column: str | int | None
    header: bool | None
    phrases: bool


class HistoryFilters(TypedDict, total=False):
    since: Moment | None
    card: str | None
    sets: Range | None
    label: str | None
