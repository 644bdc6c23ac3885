"""The options of `best` and `words`. They are apart from the others so that those two commands start quickly."""

from typing import Annotated, TypedDict

from wordindex._options import RANGE, Declaration, bounds, choice, count, flag
from wordindex._ranges import Range, WeightRange, parse_weights

LIMIT_HELP = "Show at most this many; 0 means all."
_WEIGHT_HELP = "Only words that are this familiar; in scowl, 65- is everyday."
_FIT_HELP = "Play through letters on the board; ? is one square and * any run: '*Z*'."
_ORDERS = ("score", "longest", "weight")

Weight = Annotated[WeightRange | None, Declaration(RANGE, _WEIGHT_HELP, check=lambda value, _: parse_weights(value))]


class BatchOptions(TypedDict, total=False):
    bingo: Annotated[bool, flag("Add the bonus for using 7 tiles or more.")]


class BestOptions(BatchOptions, total=False):
    fit: Annotated[str | None, Declaration("PATTERN", _FIT_HELP)]
    weight: Weight


class WordsOptions(BestOptions, total=False):
    limit: Annotated[int | None, count(LIMIT_HELP)]
    length: Annotated[Range | None, bounds("Only words of this many tiles, with those on the board: 7, 3-5 or 7-.")]
    sort: Annotated[str, choice("ORDER", _ORDERS, "What comes first; ties go by score.", "score")]
