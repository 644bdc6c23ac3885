"""The phrases that use all the letters of a text."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, islice
from math import inf
from types import SimpleNamespace

from wordindex._errors import InputError, Message, Option
from wordindex._lexicons.snapshot import Snapshot
from wordindex._lexicons.weights import weight_bounds
from wordindex._racks.plays import all_plays
from wordindex._ranges import WeightRange, one_or_many
from wordindex._results import Result
from wordindex._storage import lookups
from wordindex._text import quoted
from wordindex._tiles.phrases import PhraseFinder, TooManyStepsError, tiles_of_text
from wordindex._tiles.rack import Rack
from wordindex._tiles.tile_set import MAX_WORD_TILES, signature_of

MAX_PHRASES = 1_000_000
_NARROWING = Message(Option("words"), ", ", Option("min_length"), ", ", Option("including"), " or ", Option("weight"))


@dataclass(frozen=True, slots=True)
class Phrase(Result):
    """Words that together use all the letters of a text, longest first."""

    words: list[str]

    def __str__(self) -> str:
        return " ".join(self.words)


def anagrams(lexicon: Snapshot, text: str, options: SimpleNamespace) -> list[Phrase]:
    """For `PhraseOptions`."""
    fewest, most = options.words
    if not most:
        raise InputError("words must be 1 or more", option="words")
    left, given = _take_out(lexicon, text, options.including)
    candidates = _candidates(lexicon, left, options.min_length, options.weight)
    counts = range(max(fewest - len(given), 0), min(most - len(given), len(left)) + 1)
    found: Iterator[tuple[str, ...]] = iter([()] if 0 in counts and not left else [])
    if left:
        finder = PhraseFinder(left, candidates)
        found = chain.from_iterable(finder.phrases(count) for count in counts if count)
    try:
        phrases = list(islice(found, min(options.limit or MAX_PHRASES + 1, MAX_PHRASES + 1)))
    except TooManyStepsError:
        raise InputError(
            f"there are too many ways to try for {quoted(text)}; ask for fewer phrases, or narrow it with ", _NARROWING
        ) from None
    if len(phrases) > MAX_PHRASES:
        raise InputError(
            f"{quoted(text)} has over {MAX_PHRASES:,} phrases; give a ", Option("limit"), ", or ", _NARROWING
        )
    in_order = (sorted(sorted([*given, *phrase]), key=len, reverse=True) for phrase in phrases)
    return [Phrase(list(map(lexicon.tiles.written, phrase))) for phrase in in_order]


def _take_out(lexicon: Snapshot, text: str, including: str | Sequence[str] | None) -> tuple[str, list[str]]:
    """Take the words to include out of the text. Returns the tiles left, and those words, valid or not."""
    left, given = Counter(tiles_of_text(lexicon.notation, text, "the text")), []
    typed = " ".join(map(str, one_or_many(including)))
    for word in typed.replace(",", " ").split():
        given.append(codes := tiles_of_text(lexicon.notation, word, "the word to include"))
        if lacking := Counter(codes) - left:
            tiles = lexicon.tiles.shown(signature_of(lacking.elements()))
            raise InputError(
                f"{quoted(word)} cannot be included: {quoted(text)} has no {tiles} left for it", option="including"
            )
        left -= Counter(codes)
    return "".join(left.elements()), given


def _candidates(lexicon: Snapshot, tiles: str, min_length: int, weight: WeightRange | None) -> list[str]:
    """The words that these tiles can make: the most familiar first, and then the longest."""
    low, high = (-inf, inf) if weight is None else weight_bounds(lexicon, weight)
    plays = all_plays(lexicon, Rack(lexicon.notation, tiles), 0, (min_length, MAX_WORD_TILES)) if tiles else []
    words = [lexicon.notation.codes_of(play.word) for play in plays]
    weights = lookups.weights_of(lexicon.database, lexicon.id, words)
    passing = [word for word in words if low <= weights.get(word, -inf) <= high]
    return sorted(passing, key=lambda word: (-weights.get(word, -inf), -len(word), word))
