"""The search filters. The API, the command line and the server all take them from `SearchFilters`."""

import time
from collections import Counter
from collections.abc import Sequence
from contextlib import closing
from functools import partial
from itertools import compress
from typing import TYPE_CHECKING, Annotated, TypedDict

from wordindex._errors import InputError, Option
from wordindex._lexicons.weights import weight_bounds
from wordindex._options import RANGE
from wordindex._ranges import Range, WeightRange, parse_range
from wordindex._search.query import Filter, Query
from wordindex._storage.lookups import defined_with
from wordindex._text import check_storable, quoted
from wordindex._tiles.letters import Letters
from wordindex._tiles.notation import ANY, MAX_RACK_TILES, MAX_TEXT_LENGTH, RUN, is_tile, tiles_admitted
from wordindex._tiles.tile_set import MAX_WORD_TILES
from wordindex._tiles.wordle import read_clue

if TYPE_CHECKING:
    from wordindex._search.patterns import Flags
    from wordindex._search.words import Numbers, Words

REGEX_SECONDS = 10  # for all the regular expressions of one search


def _within(numbers: "Numbers", bounds: tuple[float, float]) -> "Flags":
    return (numbers >= bounds[0]) & (numbers <= bounds[1])


def _length(query: Query, length: Range) -> None:
    query.limit_length(*parse_range(length, "length"))


def _pattern(query: Query, text: str) -> None:
    _matching(query, query.lexicon.notation.pattern(text, "the pattern"))


def _matching(query: Query, squares: list[str]) -> None:
    size = len(squares) - squares.count(RUN)
    query.limit_length(size, MAX_WORD_TILES if RUN in squares else size)
    query.require(filter(is_tile, squares))
    query.patterns.append(squares)


def _holding(query: Query, codes: str, fewest: int, most: int = MAX_WORD_TILES) -> None:
    """Keep the words in which between `fewest` and `most` tiles are among `codes`."""
    query.tests.append(lambda words: _within(words.count(codes), (fewest, most)))


def _wordle(query: Query, text: str) -> None:
    clue = read_clue(query.lexicon.notation, text)
    if not clue.is_possible():
        query.limit_length(1, 0)
    _matching(query, clue.squares())
    for tile in sorted(set(clue.guess)):
        if fewest := clue.fewest(tile):
            query.require(tile)
            _holding(query, tile, fewest, fewest if clue.is_exact(tile) else MAX_WORD_TILES)
        else:
            query.forbidden += tile


def _anagram(query: Query, text: str) -> None:
    letters = Letters(query.lexicon.notation.letters(text, "the letters"))
    _containing(query, letters)
    if not letters.is_open:
        query.limit_length(letters.size, letters.size)


def _includes(query: Query, text: str) -> None:
    _containing(query, Letters(query.lexicon.notation.letters(text, "the letters to include")))


def _containing(query: Query, letters: Letters) -> None:
    query.limit_length(letters.size)
    query.require(letters.fixed)
    for square, count in Counter([*letters.fixed, *letters.classes]).items():
        if count > 1 or not is_tile(square):
            _holding(query, square.strip("[]"), count)
    if letters.classes:  # the counts alone would let one tile serve two classes
        query.confirm_each(letters.fill_every_class)


def _subanagram(query: Query, text: str) -> None:
    letters = Letters(query.lexicon.notation.letters(text, "the letters"))
    if letters.size > MAX_RACK_TILES:
        raise InputError(f"the letters {quoted(text)} are {letters.size} tiles; the limit is {MAX_RACK_TILES}")
    if letters.is_open:
        return
    query.limit_length(1, letters.size)
    wild, held = letters.blanks + len(letters.classes), Counter(letters.fixed)

    def is_covered(words: "Words") -> "Flags":
        """Whether the blanks and classes are enough for the tiles that the fixed letters do not supply."""
        zeros = words.count("")
        supplied = sum((words.count(code).clip(max=count) for code, count in held.items()), zeros)
        return supplied >= max(words.length - wild, 0)

    query.tests += [lambda words: words.kinds_beyond(letters.fixed) <= wild, is_covered]
    if letters.classes:
        query.confirm_each(letters.can_make)


def _boggle(query: Query, text: str) -> None:
    from wordindex._search.grid_sieve import GridSieve  # loads NumPy
    from wordindex._tiles.boggle import read_grid

    grid, tiles = read_grid(query.lexicon.notation, text), query.lexicon.tiles
    letters = set(grid.letters)
    query.limit_length(1, len(grid.letters))
    query.forbidden += "".join(code for face, code in tiles.code_of.items() if not letters.issuperset(face))
    query.tests.append(GridSieve(grid, tiles).passes)
    query.confirmations.append(lambda words: list(compress(words, map(grid.has, map(tiles.written, words)))))


def _excludes(query: Query, text: str) -> None:
    query.forbidden += "".join(_named_tiles(query, text, "the letters to exclude"))


def _only(query: Query, text: str) -> None:
    query.forbidden += "".join(set(query.lexicon.tiles.codes) - _named_tiles(query, text, "the only letters"))


def _named_tiles(query: Query, text: str, what: str) -> set[str]:
    squares = query.lexicon.notation.letters(text, what)
    if ANY in squares or RUN in squares:
        raise InputError(f"{what} cannot hold ? or *, which stand for every letter: {quoted(text)}")
    return {code for square in squares for code in tiles_admitted(square, query.lexicon.tiles)}


def _vowels(query: Query, vowels: Range) -> None:
    _holding(query, query.lexicon.tiles.vowels, *parse_range(vowels, "vowels"))


def _score(query: Query, score: Range) -> None:
    bounds = parse_range(score, "score")
    query.tests.append(lambda words: _within(words.scores(), bounds))


def _weight(query: Query, weight: WeightRange) -> None:
    bounds = weight_bounds(query.lexicon, weight)
    query.tests.append(lambda words: _within(words.weights(), bounds))


def _definition(query: Query, text: str) -> None:
    check_storable(text, "the definition", MAX_TEXT_LENGTH)
    lexicon = query.lexicon
    query.tests.append(lambda words: words.are_among(defined_with(lexicon.database, lexicon.id, words.length, text)))


def _hook(query: Query, text: str, in_front: bool, wanted: bool = True) -> None:
    what = f"the {'front' if in_front else 'back'} hook"
    hook, *more = query.lexicon.notation.pattern(text, what)
    if more or hook == RUN:
        raise InputError(f"{what} must be one tile, one class or one ?, not {quoted(text)}")
    query.tests.append(lambda words: words.take_hook(hook, in_front) == wanted)


def _anagram_count(query: Query, count: Range) -> None:
    bounds = parse_range(count, "the anagram count")
    query.tests.append(lambda words: _within(words.family_sizes(), bounds))


def _in_lexicon(query: Query, name: str, wanted: bool = True) -> None:
    other, tiles = query.others[name], query.lexicon.tiles
    if other.tiles.code_of == tiles.code_of:
        query.tests.append(lambda words: words.are_in(other) == wanted)
    else:  # the two tile sets store a word under different codes, so compare the words as written
        every = Query(other, {}, 0, whole_families=False).candidates()
        written = {other.tiles.written(word) for words in every for word in words}
        query.confirm_each(lambda word: (tiles.written(word) in written) == wanted)


def _probability(query: Query, probability: Range) -> None:
    from wordindex._search.ranks import ranks_in  # loads NumPy

    bounds, ranks = parse_range(probability, "probability"), partial(ranks_in, blanks=query.probability_blanks)

    def is_ranked(words: "Words") -> "Flags":
        return _within(words.column(ranks), bounds)

    query.tests.append((lambda words: words.have_anagram(is_ranked)) if query.whole_families else is_ranked)


def _regex(query: Query, text: str) -> None:
    from wordindex._regexes import UserRegex  # slow to load

    started = time.monotonic()
    regex = UserRegex(text, "regex", ignore_case=True, parts_taken=query.regex_parts)
    written = query.lexicon.tiles.written
    query.regex_parts += regex.parts
    query.regex_seconds += time.monotonic() - started

    def with_match(words: list[str]) -> list[str]:
        texts, started = list(map(written, words)), time.monotonic()
        try:
            with closing(regex):
                found = regex.found_in(texts, REGEX_SECONDS - query.regex_seconds)
        except TimeoutError:
            advice = ", and millions of words another: add a filter such as "
            raise InputError(regex.too_slow(REGEX_SECONDS), advice, Option("length")) from None
        query.regex_seconds += time.monotonic() - started
        return [words[index] for index in found]

    query.confirmations.append(with_match)


_front_hook, _back_hook = partial(_hook, in_front=True), partial(_hook, in_front=False)
_no_front_hook, _no_back_hook = partial(_front_hook, wanted=False), partial(_back_hook, wanted=False)
_not_in_lexicon = partial(_in_lexicon, wanted=False)

Texts = str | Sequence[str] | None
"""One value for a filter, or several, of which a word must pass all."""


class SearchFilters(TypedDict, total=False):
    """Every filter. They apply in this order. Those that limit the length come first, to spare the others work."""

    length: Annotated[Range | None, Filter(_length, RANGE, "Has this many tiles.")]
    pattern: Annotated[Texts, Filter(_pattern, "P", "Matches these squares, in order.")]
    wordle: Annotated[Texts, Filter(_wordle, "GUESS=MARKS", "Fits a guess's marks: g green, y yellow, . grey.")]
    anagram: Annotated[Texts, Filter(_anagram, "LETTERS", "Uses all of these; * admits more.")]
    subanagram: Annotated[Texts, Filter(_subanagram, "LETTERS", "Can be made from these.")]
    boggle: Annotated[Texts, Filter(_boggle, "ROWS", "Lies along a path in this grid, such as SER/PAT/[QU]IN.")]
    includes: Annotated[Texts, Filter(_includes, "LETTERS", "Has all of these.")]
    excludes: Annotated[Texts, Filter(_excludes, "LETTERS", "Has none of these.")]
    only: Annotated[Texts, Filter(_only, "LETTERS", "Has no other letters, and these as often as it likes.")]
    vowels: Annotated[Range | None, Filter(_vowels, RANGE, "Has this many vowels.")]
    score: Annotated[Range | None, Filter(_score, RANGE, "Has this face value.")]
    weight: Annotated[WeightRange | None, Filter(_weight, RANGE, "Is this familiar; in scowl, 65- is everyday.")]
    definition: Annotated[Texts, Filter(_definition, "TEXT", "Has this in its definition.")]
    front_hook: Annotated[Texts, Filter(_front_hook, "L", "Makes a word with this tile in front.")]
    back_hook: Annotated[Texts, Filter(_back_hook, "L", "Makes a word with this tile behind.")]
    no_front_hook: Annotated[Texts, Filter(_no_front_hook, "L", "Makes no word with this tile in front.")]
    no_back_hook: Annotated[Texts, Filter(_no_back_hook, "L", "Makes no word with this tile behind.")]
    anagram_count: Annotated[Range | None, Filter(_anagram_count, RANGE, "This many words have its alphagram.")]
    in_lexicon: Annotated[Texts, Filter(_in_lexicon, "NAME", "Is also in this lexicon.", names_lexicon=True)]
    not_in_lexicon: Annotated[Texts, Filter(_not_in_lexicon, "NAME", "Is not in this lexicon.", names_lexicon=True)]
    probability: Annotated[Range | None, Filter(_probability, RANGE, "Has this probability rank within its length.")]
    regex: Annotated[Texts, Filter(_regex, "RE", "Has a match of this regular expression, in any letter case.")]


FILTERS: dict[str, Filter] = {name: kind.__metadata__[0] for name, kind in SearchFilters.__annotations__.items()}
