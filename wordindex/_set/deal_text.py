"""Deals as people type them."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from itertools import islice

from wordindex._errors import Advice, InputError
from wordindex._files.archives import FileSource
from wordindex._files.text_file import open_text
from wordindex._set.cards import DECK, FEATURES, SMALLEST_DEAL
from wordindex._set.dealer import LARGEST_DEAL_WITHOUT_SET, USUAL_DEAL
from wordindex._text import counted, listed, quoted

DealSource = Iterable[str] | FileSource
"""Cards one by one, the text of a whole deal, or a file as a `Path` or a binary stream."""

MAX_DEAL_BYTES = 2**20
MAX_LINE_LENGTH = 5000
MOST_TITLE_LINES = 5
LARGEST_DEAL_IN_PLAY = LARGEST_DEAL_WITHOUT_SET + 1  # players add cards only while there is no set
CODE = re.compile(r"\b[DOS0][RPG][123][OHF0]\b", re.IGNORECASE)
JSON_START = re.compile(r'\s*(\[\s*["\[{]|\{)')
_CODES = {written: card for card in DECK for written in (card, card.lower())}
_SYNONYMS = {
    "shape": {
        "D": "diamond diamonds rhombus rhombuses lozenge lozenges",
        "O": "oval ovals pill pills capsule capsules ellipse ellipses",
        "S": "squiggle squiggles wave waves squiggly worm worms peanut peanuts",
    },
    "colour": {"R": "red", "P": "purple violet", "G": "green"},
    "number": {"1": "1 one single a an", "2": "2 two double", "3": "3 three triple"},
    "shading": {
        "O": "open empty outline outlined hollow clear blank unfilled",
        "H": "hatched striped stripe stripes stripy shaded lined",
        "F": "filled solid full",
    },
}
_MEANINGS = {
    word: (feature, value)
    for feature, values in _SYNONYMS.items()
    for value, words in values.items()
    for word in words.split()
}
_FILLERS = {"x", "of", "with", "and", "in"}
_TITLES_OF_FOUR_LETTERS = {"deal", "card", "sets", "hand", "game", "code", "name", "data"}
_TOKEN = re.compile(r"""[^\s,;|"'“”‘’\[\]()\u200b\x1a]+""")
COMMENT_MARK = re.compile(r"\s*(#(?!\d+ *[:\t])|//|```)")  # "#1:" is a label
_PERHAPS_NO_COMMENT = re.compile(r"\s*(#\s*\d+\s*[.):\t]|#\w|```)")
_LIST_MARK = re.compile(r"^\s*(\d{1,2}[.):]|[-*•])\s+")

Placed = tuple[str, str]
"""A card, and where it was written."""


class SeveralDealsError(InputError):
    """What was given as one deal holds several."""


def read_deal(source: DealSource, titles: list[str] | None = None) -> list[str]:
    """The cards. Each line that was read as a title is added to `titles`, so that the user can be told."""
    if cards := _clean_deal(source):
        return cards
    titles = [] if titles is None else titles
    if isinstance(source, os.PathLike) or hasattr(source, "read"):
        with open_text(source, max_bytes=MAX_DEAL_BYTES) as file:  # type: ignore[arg-type]
            return checked_deal(_in_text("".join(file.pieces()), titles), f"{file.name}, ", titles)
    if isinstance(source, str):
        if re.fullmatch(r"\S+\.\w+", source):
            raise InputError(f"{quoted(source)} is not a deal; to read a file, pass a pathlib.Path")
        return checked_deal(_in_text(source, titles), "", titles)
    if not isinstance(source, Iterable):
        raise InputError(f"a deal must be a list of cards, not {quoted(source)}")
    return checked_deal(_in_items(source), "", [])


def _clean_deal(source: object) -> list[str] | None:
    """The short way for the usual deal: a list or one line of different codes. None leaves it to the full reader."""
    cards = None
    if isinstance(source, (list, tuple)):
        cards = _codes(source)
    elif isinstance(source, str) and source.strip().isprintable():
        cards = plain_codes(source)
    return cards if cards and is_deal(cards) else None


def is_deal(cards: list[str]) -> bool:
    return SMALLEST_DEAL <= len(cards) == len(set(cards))


def plain_codes(line: str) -> list[str] | None:
    """The line's cards, if it has nothing but codes."""
    return _codes(line.replace(",", " ").split())


def _codes(items: Iterable[str]) -> list[str] | None:
    try:
        return [_CODES[item] for item in items]
    except (KeyError, TypeError):
        return None


def is_blank(line: str) -> bool:
    """A spreadsheet's empty row, such as ",,,", is blank too."""
    return not _TOKEN.search(line)


def is_comment(line: str) -> bool:
    """A line such as "#1 CARDS" or "#Monday: CARDS" is not taken for one, since that could hide a deal."""
    if not (mark := COMMENT_MARK.match(line)):
        return False
    is_doubtful = _PERHAPS_NO_COMMENT.match(line) and not (mark[1] == "#" and CODE.match(line[mark.end() :]))
    return not is_doubtful or len(CODE.findall(line[:MAX_LINE_LENGTH])) < SMALLEST_DEAL


def count_cards(line: str) -> int:
    """How many cards the line has, even if it also has a label or a mistake."""
    try:
        return len(cards_in_line(line))
    except InputError:
        return len(CODE.findall(line[:MAX_LINE_LENGTH]))


def _refuse_several_deals(lines: Iterable[str]) -> None:
    """This comes before any other check: two deals often share a card, and "repeated" would hide the real cause."""
    cards = long_lines = paragraphs = 0
    is_in_paragraph = False
    for number, line in enumerate(lines, 1):
        if is_blank(line):
            is_in_paragraph = False
        elif not is_comment(line) and (count := count_cards(line)):
            cards += count
            long_lines += count >= USUAL_DEAL
            paragraphs += not is_in_paragraph
            is_in_paragraph = True
            if cards > LARGEST_DEAL_IN_PLAY and max(long_lines, paragraphs) > 1:
                raise SeveralDealsError(
                    f"line {number}: there seem to be several deals here; solve them ",
                    Advice("with --each", python="with `solve_many`", http="one at a time, or by /api/deals/batch"),
                    f". One deal of over {LARGEST_DEAL_IN_PLAY} cards goes on one line, "
                    "or in one paragraph of short lines",
                )


def read_card(text: str) -> str:
    cards = cards_in_line(text) if isinstance(text, str) else []
    if len(cards) != 1:
        raise InputError(f"{quoted(text)} is not one card, such as SP3F")
    return cards[0]


def checked_deal(placed: Iterable[Placed], prefix: str, titles: list[str]) -> list[str]:
    places: dict[str, str] = {}
    try:
        for card, place in placed:
            if card in places:
                raise InputError(f"{place}: {card} is repeated (first at {places[card]}); the deck has each card once")
            places[card] = place
    except InputError as fault:
        raise type(fault)(prefix, fault) from None
    if len(places) < SMALLEST_DEAL:
        found = counted(len(places), "card")
        unread = f"; {quoted(titles[0])} is no card, such as SP3F, and was taken for a title" if titles else ""
        raise InputError(f"{prefix}the deal has {found}, and needs {SMALLEST_DEAL} to {len(DECK)}{unread}")
    return list(places)


def _in_items(items: Iterable[object]) -> Iterator[Placed]:
    texts = list(map(_item_text, islice(items, len(DECK) + 1)))  # one more than the deck is sure to be refused
    _refuse_several_deals("\n".join(texts).splitlines())
    for number, text in enumerate(texts, 1):
        try:
            yield from ((card, f"card {number}") for card in cards_in_line(text) or [read_card(text)])
        except InputError as fault:
            raise InputError(f"card {number}: {fault}") from None


def _item_text(item: object) -> str:
    if isinstance(item, dict | list | tuple):  # a card's features, one by one
        return " ".join(map(str, item.values() if isinstance(item, dict) else item))
    return str(item)


def _in_text(text: str, titles: list[str]) -> Iterator[Placed]:
    _refuse_several_deals(text.splitlines())
    if JSON_START.match(text):
        yield from _in_items(_json_cards(text))
        return
    titles_allowed = MOST_TITLE_LINES
    for number, line in enumerate(text.splitlines(), 1):
        if is_blank(line) or is_comment(line):
            continue
        try:
            cards = cards_in_line(line)
        except InputError as fault:
            if not titles_allowed or len(line) > MAX_LINE_LENGTH or may_be_a_card(line):
                raise InputError(f"line {number}: {fault}") from None
            titles.append(line.strip())
            titles_allowed -= 1
            continue
        titles_allowed = 0
        yield from ((card, f"line {number}") for card in cards)


def _json_cards(text: str) -> list[object]:
    try:
        value = json.loads(text)
    except json.JSONDecodeError as fault:
        raise InputError(f"line {fault.lineno}: this is not valid JSON ({fault.msg})") from None
    except (RecursionError, ValueError):
        raise InputError("line 1: the JSON is nested too deeply, or has an endless number") from None
    cards = value.get("cards") if isinstance(value, dict) else value
    if not isinstance(cards, list):
        raise InputError('line 1: the JSON must be an array of cards, or an object with one under "cards"')
    return cards


def cards_in_line(line: str) -> list[str]:
    if len(line) > MAX_LINE_LENGTH:
        raise InputError(f"the line is over the limit of {MAX_LINE_LENGTH:,} characters")
    if codes := plain_codes(line):
        return codes
    line = _LIST_MARK.sub("", line)
    tokens = _TOKEN.findall(line)
    if len(tokens) == len(FEATURES) and all(len(token) == 1 for token in tokens):
        return [_coded("".join(tokens))]
    words = _words(line)
    if not any(word in _MEANINGS and len(word) > 2 for word in words):
        return [_coded(token) for token in tokens if token.lower() not in ("and", "&")]
    parts = [line] if len(words) < 2 * len(FEATURES) else filter(_TOKEN.search, re.split("[,;|\t]", line))
    return list(map(_spelled_out, parts))


def _words(line: str) -> list[str]:
    return [word for word in re.findall(r"[^\W_]+", line.lower()) if word not in _FILLERS]


def _coded(token: str) -> str:
    card = token.upper().replace("0", "O")
    if len(card) != len(FEATURES):
        raise InputError(f"{quoted(token)} is not a card: write shape, colour, number and shading, as in SP3F")
    for value, (feature, values) in zip(card, FEATURES.items(), strict=True):
        if value not in values:
            raise InputError(f"{quoted(token)} is not a card: its {feature} must be {listed(values, 'or')}")
    return card


def _spelled_out(text: str) -> str:
    values: dict[str, str] = {}
    for word in _words(text):
        if word not in _MEANINGS:
            raise InputError(
                f"{quoted(text.strip())} is not a card: {quoted(word)} is no shape, colour, number or shading"
            )
        feature, value = _MEANINGS[word]
        if feature in values:
            raise InputError(f"{quoted(text.strip())} is not a card: it gives the {feature} twice")
        values[feature] = value
    if missing := [feature for feature in FEATURES if feature not in values]:
        raise InputError(f"{quoted(text.strip())} is not a card: it lacks the {listed(missing)}")
    return "".join(values[feature] for feature in FEATURES)


def may_be_a_card(line: str) -> bool:
    """Whether the line could be a mistyped card. If in doubt it is, since skipping a card gives a wrong answer."""
    line = _LIST_MARK.sub("", line)
    tokens, words = _TOKEN.findall(line), _words(line)
    meant = [
        match
        for word in words[:50]
        if word not in ("a", "an")
        for match in get_close_matches(word, _MEANINGS, 1, cutoff=0.8)
    ]
    meant += [known for known in _MEANINGS if len(words) == 1 and len(known) > 2 and known in words[0]]
    if len({_MEANINGS[word][0] for word in meant}) > 1 or (len(words) == 4 and any(len(word) > 2 for word in meant)):
        return True
    if all(len(token) == 4 and token.isupper() and token.lower() not in _TITLES_OF_FOUR_LETTERS for token in tokens):
        return True
    if re.search("[DOS0][RPG][123][OHF0]", line.upper()):
        return True
    return any(map(_is_near_code, (token for token in [*tokens, "".join(words)] if len(token) <= 8)))


def _is_near_code(token: str) -> bool:
    token = token.upper()
    if re.fullmatch(r"\d+(ST|ND|RD|TH|AM|PM)?|(DAY|SET|NO|DEAL|GAME)S?\d*", token):
        return False
    code = re.sub("ONE|TWO|THREE", "1", token).replace("0", "O")
    if re.search("[DOS][RPG][123]|[RPG][123][OHF]", code) or re.fullmatch(r"(?=.*\d)(?=.*[A-Z])\w{3,5}", token):
        return True
    return len(code) <= 4 and bool(get_close_matches(code, DECK, 1, cutoff=0.7))
