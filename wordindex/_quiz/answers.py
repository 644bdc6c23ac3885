"""Questions and replies as text, and the answers that the lexicon now gives."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from sqlalchemy import BigInteger, Connection, Text, select

from wordindex._errors import InputError
from wordindex._lexicons.snapshot import Snapshot
from wordindex._options.queries import KINDS
from wordindex._storage.expressions import is_among, one_of
from wordindex._storage.schema import letter_counts, words
from wordindex._text import listed, quoted
from wordindex._tiles.notation import Notation
from wordindex._tiles.tile_set import MAX_WORD_TILES, signature_of

MAX_REPLY_LENGTH = 2000
_TILE = re.compile(r"\[[^\[\]]+\]|.")


def check_kind(kind: object) -> str:
    if kind not in KINDS:
        raise InputError(f"the kind must be {listed(KINDS, 'or')}, not {quoted(kind)}")
    return str(kind)


def question_of(codes: str, kind: str, notation: Notation) -> str:
    return notation.tiles.shown(signature_of(codes)) if kind == "anagram" else notation.tiles.written(codes)


def _tiles_of(question: str) -> Sequence[str]:
    return question if question.isalpha() else _TILE.findall(question)


def key_of(question: str, kind: str) -> str:
    """What identifies a question. An alphagram is sorted by code point, so its key is the same in any alphabet."""
    return "".join(sorted(_tiles_of(question))) if kind == "anagram" else question


def codes_of(questions: list[str], kind: str, notation: Notation) -> list[str]:
    """Each question in the codes of the lexicon's present tile set, or empty if that cannot spell it."""
    spell_all = notation.speller.spell_all
    if kind == "hooks":
        spelled = spell_all(questions)
    else:  # spelled tile by tile: in the alphagram ACHO, the C and H must not become the Spanish tile CH
        tiles = list(map(_tiles_of, questions))
        distinct = list(set(chain.from_iterable(tiles)))
        code_of = dict(zip(distinct, spell_all([tile.strip("[]") for tile in distinct]), strict=True))
        spelled = [signature_of("".join(map(code_of.__getitem__, some))) for some in tiles]
    return [codes if codes.isalpha() and len(codes) <= MAX_WORD_TILES else "" for codes in spelled]


def lengths_of(questions: list[str], kind: str, notation: Notation) -> list[int]:
    """How many tiles each question has: 4 for Spanish CHURRO. One that the tile set cannot spell counts as written."""
    spelled = codes_of(questions, kind, notation)
    return [len(codes or _tiles_of(question)) for question, codes in zip(questions, spelled, strict=True)]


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


def answers_to(connection: Connection, lexicon: Snapshot, kind: str, questions: list[str]) -> list[list[str]]:
    """The answers to each question, as the lexicon writes them and in alphabet order."""
    spelled = codes_of(questions, kind, lexicon.notation)
    find = _anagrams if kind == "anagram" else _hooked
    found = defaultdict(set)
    for length, group in _by_length(spelled).items():
        for question, word in find(connection, lexicon, length, group):
            found[question].add(word)
    return [list(map(lexicon.tiles.written, sorted(found[codes]))) for codes in spelled]


def present(connection: Connection, lexicon: Snapshot, spelled: list[str]) -> set[str]:
    """Which of these strings of tile codes are words of the lexicon."""
    return {word for size, group in _by_length(spelled).items() for word in _words(connection, lexicon, size, group)}


def _by_length(spelled: list[str]) -> dict[int, set[str]]:
    groups = defaultdict(set)
    for codes in filter(None, spelled):
        groups[len(codes)].add(codes)
    return groups


def _words(connection: Connection, lexicon: Snapshot, length: int, wanted: set[str]) -> Sequence[str]:
    of_length = select(words.c.word).filter_by(lexicon_id=lexicon.id, length=length)
    return connection.scalars(of_length.where(words.c.word.in_(one_of(wanted, Text())))).all()


def _anagrams(connection: Connection, lexicon: Snapshot, length: int, group: set[str]) -> Iterator[tuple[str, str]]:
    row = letter_counts.c
    found = select(row.signature, row.word).where(
        row.lexicon_id == lexicon.id,
        row.consonants.in_(one_of(set(map(lexicon.tiles.consonants, group)), BigInteger())),
        row.length == length,
        is_among(row.signature, group),
    )
    return ((signature, word) for signature, word in connection.execute(found).all())


def _hooked(connection: Connection, lexicon: Snapshot, length: int, group: set[str]) -> Iterator[tuple[str, str]]:
    longer = {hooked for word in group for code in lexicon.tiles.codes for hooked in (code + word, word + code)}
    for word in _words(connection, lexicon, length + 1, longer):
        yield from ((stem, word) for stem in (word[1:], word[:-1]) if stem in group)
