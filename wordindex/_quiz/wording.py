"""Questions and replies as text. A question is stored by its tiles' faces, since codes change with the tile set."""

import re
import unicodedata

from wordindex._errors import InputError
from wordindex._text import listed, quoted
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_set import MAX_WORD_TILES, signature_of

KINDS = ("anagram", "hooks")
MAX_REPLY_LENGTH = 2000
_TILE = re.compile(r"\[[^\[\]]+\]|.")


def check_kind(kind: object) -> str:
    if kind not in KINDS:
        raise InputError(f"the kind must be {listed(KINDS, 'or')}, not {quoted(kind)}")
    return str(kind)


def question_of(codes: str, kind: str, notation: Notation) -> str:
    return notation.tiles.shown(signature_of(codes)) if kind == "anagram" else notation.tiles.written(codes)


def key_of(question: str, kind: str) -> str:
    """What identifies a question. An alphagram is sorted by code point, so its key is the same in any alphabet."""
    return "".join(sorted(_TILE.findall(question))) if kind == "anagram" else question


def codes_of(questions: list[str], kind: str, notation: Notation) -> list[str]:
    """Each question in the codes of the lexicon's present tile set, or empty if that cannot spell it."""
    spell_all = notation.speller.spell_all
    if kind == "hooks":
        spelled = spell_all(questions)
    else:  # spelled tile by tile: in the alphagram ACHO, the C and H must not become the Spanish tile CH
        tiles = [_TILE.findall(question) for question in questions]
        distinct = list({tile for some in tiles for tile in some})
        code_of = dict(zip(distinct, spell_all([tile.strip("[]") for tile in distinct]), strict=True))
        spelled = [signature_of("".join(map(code_of.__getitem__, some))) for some in tiles]
    return [codes if codes.isalpha() and len(codes) <= MAX_WORD_TILES else "" for codes in spelled]


def lengths_of(questions: list[str], kind: str, notation: Notation) -> list[int]:
    """How many tiles each question has: 4 for Spanish CHURRO. One that the tile set cannot spell counts as written."""
    spelled = codes_of(questions, kind, notation)
    return [len(codes or _TILE.findall(question)) for question, codes in zip(questions, spelled, strict=True)]


def words_of(reply: str, notation: Notation) -> list[str]:
    """A reply's words, each once, as the lexicon writes them. Anything but letters, digits and tiles separates them."""
    if not isinstance(reply, str):
        raise InputError(f"a reply must be text, not {quoted(reply)}")
    if len(reply) > MAX_REPLY_LENGTH:
        raise InputError(f"the reply is over the limit of {MAX_REPLY_LENGTH:,} characters")
    tiles, speller = notation.tiles, notation.speller
    text = tiles.case.capitals(reply).replace("[", "").replace("]", "")
    for written, meaning in speller.other_spellings.items():
        text = text if written.isalpha() else text.replace(written, meaning)
    in_tiles = set("".join(tiles.code_of))
    words = "".join(c if c in in_tiles or unicodedata.category(c)[0] in "LMN" else " " for c in text).split()
    return list(dict.fromkeys(tiles.written(codes) if (codes := speller.spell(word)) else word for word in words))
