"""The answers to questions, in the lexicon as it is now."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from sqlalchemy import BigInteger, Connection, Text, select

from wordindex._lexicons.snapshot import Snapshot
from wordindex._quiz.wording import codes_of
from wordindex._storage.expressions import is_among, one_of
from wordindex._storage.schema import letter_counts, words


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
