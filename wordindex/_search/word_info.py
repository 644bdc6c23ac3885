"""What searches and comparisons return."""

from collections.abc import Iterator, Sequence
from itertools import chain, groupby
from operator import attrgetter
from typing import Any, cast

from wordindex._errors import InputError
from wordindex._lexicons.handle import Handle
from wordindex._results import FrozenResult, Result
from wordindex._search.facts import Facts
from wordindex._text import listed, quoted
from wordindex._tiles.notation import Notation

_WORDS_PER_BATCH = 30_000  # reading a fact of one word, such as its hooks, fetches it for the word's whole batch


class WordInfo(Result):
    """A word of a lexicon. An attribute that needs the database is fetched when first read, even after `close`."""

    __slots__ = ("_facts", "word")
    _left_out = ("anagrams",)

    word: str
    _facts: Facts

    @property
    def score(self) -> int:
        """The face value of its tiles."""
        return self._facts.score(self.word)

    @property
    def alphagram(self) -> str:
        return self._facts.alphagram(self.word)

    @property
    def front_hooks(self) -> list[str]:
        """The tiles that make another word when put in front."""
        return list(self._facts.front_hooks(self.word) or ())

    @property
    def back_hooks(self) -> list[str]:
        return list(self._facts.back_hooks(self.word) or ())

    @property
    def combinations(self) -> int:
        """The ways to draw its tiles from a full bag."""
        return self._facts.combinations(self.word)

    @property
    def probability_rank(self) -> int | None:
        """1 for the likeliest word of its length to be drawn. None if the word was removed after it was found."""
        return self._facts.probability_rank(self.word)

    @property
    def definition(self) -> str | None:
        return self._facts.definition(self.word)

    @property
    def weight(self) -> int | float | None:
        """The number that its list gave it. Higher is more familiar."""
        return self._facts.weight(self.word)

    @property
    def entry(self) -> str | None:
        """A phrase as its list wrote it."""
        return self._facts.entry(self.word)

    @property
    def anagrams(self) -> list[str]:
        """The other words with the same tiles."""
        return list(self._facts.anagrams(self.word) or ())

    def __reduce__(self) -> tuple[Any, ...]:
        return _copy_of_info, ({key: getattr(self, key) for key in COLUMNS},)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, WordInfo) and (self.word, self.score) == (other.word, other.score)

    def __hash__(self) -> int:
        return hash(self.word)

    def __repr__(self) -> str:
        return f"WordInfo(word={self.word!r})"


COLUMNS = ("word", *(name for name, member in vars(WordInfo).items() if isinstance(member, property)))
"""The facts that can be asked for by name. A new property of `WordInfo` is a new column."""


def column_keys(columns: str, group: str | None) -> list[str]:
    """The attributes that a text such as "word,back-hooks" names: of a `WordInfo`, or with `group` of a `Family`."""
    known = ("alphagram", "words") if group else COLUMNS
    keys = [key.strip().lower().replace("-", "_") for key in columns.split(",")]
    if unknown := [key for key in keys if key not in known]:
        raise InputError(f"there is no column {quoted(unknown[0])}; the columns are {listed(known)}")
    return keys


def word_infos(written: list[str], notation: Notation, handle: Handle, blanks: int) -> list[WordInfo]:
    infos = []
    for start in range(0, len(written), _WORDS_PER_BATCH):
        some = written[start : start + _WORDS_PER_BATCH]
        facts = Facts(some, notation, handle, blanks)
        for word in some:
            info = WordInfo()  # filled in here, since calling an __init__ would double this loop's time
            info.word = word
            info._facts = facts
            infos.append(info)
    return infos


def columns_of(infos: Sequence[WordInfo], keys: list[str]) -> dict[str, Iterator[Any]]:
    """Those attributes of all the words, several times as fast as word by word. Lists come as tuples, or as None."""
    batches = [(facts, [info.word for info in some]) for facts, some in groupby(infos, attrgetter("_facts"))]

    def column(key: str) -> Iterator[Any]:
        return chain.from_iterable(
            words if key == "word" else map(getattr(facts, key), words) for facts, words in batches
        )

    return {key: column(key) for key in keys}


class _KnownFacts:
    """Replaces `Facts` in an unpickled word. It answers from the pickled values, so it needs no database."""

    def __init__(self, values: dict[str, Any]) -> None:
        self._values = values

    def __getattr__(self, fact: str) -> Any:
        return lambda word: self._values[fact]


def _copy_of_info(values: dict[str, Any]) -> WordInfo:
    info = WordInfo()
    info.word, info._facts = values["word"], cast(Facts, _KnownFacts(values))
    return info


class Family(FrozenResult):
    """Words that share an alphagram."""

    alphagram: str
    words: list[str]


class Difference(FrozenResult):
    """`added` words are only in the other lexicon, and `removed` words only in this one. Both are in alphabet order."""

    added: list[str]
    removed: list[str]
