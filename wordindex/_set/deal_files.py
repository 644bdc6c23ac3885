"""Many deals at once: a file of lines, paragraphs, CSV or JSON Lines, or a program's list."""

import json
import os
import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from typing import IO, Any, NamedTuple

from wordindex._errors import InputError
from wordindex._files.text_file import TextFile, open_text
from wordindex._set.deal_table import find_header, read_rows
from wordindex._set.deal_text import (
    COMMENT_MARK,
    JSON_START,
    LARGEST_DEAL_IN_PLAY,
    MAX_LINE_LENGTH,
    MOST_TITLE_LINES,
    SeveralDealsError,
    cards_in_line,
    checked_deal,
    is_blank,
    is_comment,
    is_deal,
    may_be_a_card,
    plain_codes,
    read_deal,
)
from wordindex._set.dealer import USUAL_DEAL
from wordindex._text import quoted

DealsSource = os.PathLike[str] | IO[bytes] | Iterable[Iterable[str] | Mapping[str, Any]]
"""A file as a `Path` or a binary stream; or deals, each a list of cards, a text, or a dict with `cards`."""

_DEALS_PER_REPORT = 5000
_LONGEST_NUMBERED_ROW = 5  # cards; a longer row may be a deal of its own
_FEWEST_LABEL_DIGITS = 4
_LIST_NUMBER = re.compile(r"\s*((?P<digits>\d+)(?P<end>[.)]\s|[.)]?\s*(\t|:(?!\d)))|[-*•]\s)?\s*")
_LABEL_END = re.compile(r"\t|:(?!(?<=\d:)\d)")  # the colon in 18:30 ends no label
_ONE_SLIP_FROM_A_CODE = re.compile(r"(?i).[RPG][123][OHF]|[DOS].[123][OHF]|[DOS][RPG].[OHF]|[DOS][RPG][123].")


class GivenDeal(NamedTuple):
    """The cards are checked. `label`, `date` and `uuid` are as they were given, or None."""

    cards: list[str]
    label: Any
    date: Any
    uuid: Any
    place: str  # for a message: "deals.txt, line 7" or "deal 3"


def read_deals(source: DealsSource, report: Callable[[float], object] = lambda share: None) -> Iterator[GivenDeal]:
    """`report` is told now and then what share of a long file has been read."""
    if isinstance(source, os.PathLike) or hasattr(source, "read"):
        with open_text(source) as file:  # type: ignore[arg-type]
            for count, deal in enumerate(_in_file(file), 1):
                if count % _DEALS_PER_REPORT == 0:
                    report(file.share_read())
                yield deal
    elif isinstance(source, str | bytes | Mapping) or not isinstance(source, Iterable):
        raise InputError(f"the deals must be a list of deals, a pathlib.Path or a binary file, not {quoted(source)}")
    else:
        for number, item in enumerate(source, 1):
            yield _given(item, f"deal {number}")


def _given(item: Any, place: str) -> GivenDeal:
    try:
        if type(item) is list or not isinstance(item, Mapping):
            return GivenDeal(read_deal(item), None, None, None, place)
        if item.get("cards") is None:
            raise InputError('the deal has no "cards"')
        date = item.get("date", item.get("solved_at"))  # an export calls it solved_at
        return GivenDeal(read_deal(item["cards"]), item.get("label"), date, item.get("uuid"), place)
    except SeveralDealsError:
        raise InputError(f"{place}: this seems to hold several deals; give each one separately") from None
    except InputError as fault:
        raise InputError(f"{place}: {str(fault).removeprefix('line 1: ')}") from None


def _in_file(file: TextFile) -> Iterator[GivenDeal]:
    if header := find_header(file):
        return (_given(row, f"{file.name}, line {number}") for number, row in read_rows(file, header))
    first = next((line for _, line in file.lines() if line.strip() and not is_comment(line)), "")
    return _in_json_lines(file) if JSON_START.match(first) else _in_text(file)


def _in_json_lines(file: TextFile) -> Iterator[GivenDeal]:
    for number, line in file.lines(rare_ends=False):
        if line.strip(" \t\x1a") and not is_comment(line):
            try:
                item = json.loads(line)
            except (ValueError, RecursionError):
                raise file.fault(number, "this is not valid JSON; expected one array or object a line") from None
            yield _given(item, f"{file.name}, line {number}")


class _Line(NamedTuple):
    number: int
    label: str | None
    cards: list[str]
    is_numbered: bool


def _in_text(file: TextFile) -> Iterator[GivenDeal]:
    """A long line is a deal. Shorter ones are joined, up to an empty line or the next label."""
    joined: list[_Line] = []
    count = 0  # of the cards in `joined`
    for line in _lines(file):
        number, label, cards, is_numbered = line
        is_long = len(cards) >= USUAL_DEAL
        if joined and (label or not cards or (is_long and count)) and (count or label):
            yield _joined_deal(file, joined)
            joined, count = [], 0
        if is_long and not joined and is_deal(cards):
            yield GivenDeal(cards, label, None, None, f"{file.name}, line {number}")
        elif is_long:
            yield _joined_deal(file, [*joined, line])
            joined = []
        elif label or cards:
            if is_numbered and joined:
                _check_numbered_row(file, joined, line)
            joined.append(line)
            if (count := count + len(cards)) > LARGEST_DEAL_IN_PLAY:
                raise file.fault(
                    joined[0].number,
                    f"the short lines from here to line {number} have over {LARGEST_DEAL_IN_PLAY} cards, so it is "
                    "unclear where a deal ends; put an empty line after each deal, or each deal on one line",
                )
    if joined:
        yield _joined_deal(file, joined)


def _check_numbered_row(file: TextFile, joined: list[_Line], row: _Line) -> None:
    """Refuse a numbered line that may as well start a new deal as continue the one above."""
    sizes = [len(line.cards) for line in (*joined, row) if line.is_numbered]
    if joined[0].label or (len(sizes) > 1 and max(sizes) > _LONGEST_NUMBERED_ROW):
        raise file.fault(
            row.number,
            f"it is unclear whether this numbered line starts a deal or continues that of line {joined[0].number}; "
            "put an empty line after each deal, or each deal on one line with a label",
        )


def _joined_deal(file: TextFile, lines: list[_Line]) -> GivenDeal:
    place = f"{file.name}, line {lines[0].number}"
    cards = [card for line in lines for card in line.cards]
    if not is_deal(cards):
        placed = ((card, f"line {line.number}") for line in lines for card in line.cards)
        checked_deal(placed, f"{file.name}, " if len(set(cards)) < len(cards) else f"{place}: ", [])
    return GivenDeal(cards, lines[0].label, None, None, place)


def _lines(file: TextFile) -> Iterator[_Line]:
    """The lines, without comments, and without the titles that may open a paragraph. A blank one has no cards."""
    titles: list[InputError] = []  # why each title since the last card is no card
    opens_paragraph = True
    last_in_list = 0
    for number, text in file.lines():
        if len(text) > MAX_LINE_LENGTH:
            raise file.fault(number, f"the line is over the limit of {MAX_LINE_LENGTH:,} characters")
        label, cards, is_numbered = None, plain_codes(text), False
        if not cards:
            if is_comment(text):
                continue
            if COMMENT_MARK.match(text):
                cause = 'this may be a comment or a deal; start it with "// ", or a label as in "#1:"'
                raise file.fault(number, cause)
            if text.lstrip().startswith("{"):
                raise file.fault(number, "JSON must have one whole deal on each line, and nothing around the deals")
            try:
                label, cards = (None, []) if is_blank(text) else _labelled(text)
            except InputError as fault:
                titles.append(file.fault(number, fault.message))
                if not opens_paragraph or len(titles) > MOST_TITLE_LINES or may_be_a_card(text):
                    raise titles[-1] from None
                continue
            if (mark := _LIST_NUMBER.match(text)) and (digits := mark["digits"]):
                value = int(digits[-18:])  # int() refuses thousands of digits
                if len(digits) >= _FEWEST_LABEL_DIGITS and mark["end"].endswith(":") and value != last_in_list + 1:
                    label = f"{digits}: {label}" if label else digits
                else:
                    is_numbered, last_in_list = True, value
        if cards and titles:
            titles = []
        opens_paragraph = not cards
        yield _Line(number, label, cards, is_numbered)
    if titles:  # no deal came after it
        raise titles[0]


def _labelled(text: str) -> tuple[str | None, list[str]]:
    """A line's label, if it has one, and its cards."""
    line = _LIST_NUMBER.sub("", text, count=1)
    if not (end := _LABEL_END.search(line)):
        return None, cards_in_line(line)
    label, rest = line[: end.start()].strip(), line[end.end() :]
    if not plain_codes(rest):
        with suppress(InputError):  # the tabs may be between a card's features
            return None, cards_in_line(text)
    cards = cards_in_line(rest)
    try:
        return None, cards_in_line(label) + cards
    except InputError:
        # Among cards between tabs, a mistyped first one must not pass for a label. Deals come in threes.
        if end[0] == "\t" and (_ONE_SLIP_FROM_A_CODE.fullmatch(label) or (len(cards) % 3 and may_be_a_card(label))):
            raise
    if label.startswith('"') and (end[0] == "\t" or rest.rstrip(",;\t ").endswith('"')):  # a spreadsheet's quotes
        label = (label[1:].removesuffix('"') if end[0] == "\t" else label[1:]).replace('""', '"')
    return label, cards
