"""The search filters. The API, the command line and the server all take them from `SearchFilters`."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from typing import Annotated, TypedDict

from sqlalchemy import BigInteger, ColumnElement, Text, case, false, func, select

from wordindex._errors import InputError
from wordindex._lexicons.list_order import in_list_order
from wordindex._lexicons.weights import weight_bounds
from wordindex._ranges import Range, WeightRange, parse_range
from wordindex._search import ranks
from wordindex._search.hooks import with_hook, without_hook
from wordindex._search.query import RANGE, Filter, Query
from wordindex._storage.expressions import contains_text, matches_glob, one_of
from wordindex._storage.letter_counts import Consonants
from wordindex._storage.schema import letter_counts, words
from wordindex._text import check_storable, quoted
from wordindex._tiles.letters import Letters
from wordindex._tiles.notation import ANY, MAX_RACK_TILES, MAX_TEXT_LENGTH, RUN, is_tile, tiles_admitted
from wordindex._tiles.tile_set import MAX_WORD_TILES, signature_of
from wordindex._tiles.wordle import read_clue

_CLASSES_TESTED_IN_SQL = 4  # a class is a choice of tiles, such as [AEI]; Python then tests them all

_OTHER_WORD = words.alias("other_word")
_ANAGRAM = letter_counts.alias("anagram")


def _length(query: Query, length: Range) -> None:
    query.limit_length(*parse_range(length, "length"))


def _pattern(query: Query, text: str) -> None:
    squares = query.lexicon.notation.pattern(text, "the pattern")
    size = len(squares) - squares.count(RUN)
    query.limit_length(size, MAX_WORD_TILES if RUN in squares else size)
    known = next((at for at, square in enumerate(squares) if not is_tile(square)), len(squares))
    if prefix := "".join(squares[:known]):  # as a range, which the index serves: CAT* is from CAT up to CAU
        query.clauses += [query.row.word >= prefix, query.row.word < prefix[:-1] + chr(ord(prefix[-1]) + 1)]
    if squares[known:] != [RUN]:
        query.clauses.append(matches_glob(query.row.word, "".join(squares)))


def _anagram(query: Query, text: str) -> None:
    letters = Letters(query.lexicon.notation.letters(text, "the letters"))
    _containing(query, letters)
    if not letters.is_open:
        query.limit_length(letters.size, letters.size)
        _probe_consonants(query, letters, required=letters.fixed)


def _includes(query: Query, text: str) -> None:
    _containing(query, Letters(query.lexicon.notation.letters(text, "the letters to include")))


def _containing(query: Query, letters: Letters) -> None:
    query.limit_length(letters.size)
    signature = query.row.signature
    if letters.fixed:  # a signature is sorted, so one that has A, E and T matches *A*E*T*
        query.clauses.append(matches_glob(signature, f"*{'*'.join(letters.fixed)}*"))
    for square, count in Counter(letters.classes).most_common(_CLASSES_TESTED_IN_SQL):
        query.clauses.append(matches_glob(signature, f"*{square}" * count + "*"))
    if letters.classes:
        query.confirmations.append(letters.fill_every_class)


def _subanagram(query: Query, text: str) -> None:
    letters = Letters(query.lexicon.notation.letters(text, "the letters"))
    if letters.size > MAX_RACK_TILES:
        raise InputError(f"the letters {quoted(text)} are {letters.size} tiles; the limit is {MAX_RACK_TILES}")
    if letters.is_open:
        return
    query.limit_length(1, letters.size)
    _probe_consonants(query, letters, required="")
    wild = letters.blanks + len(letters.classes)
    if not wild:
        query.clauses.append(query.row.once.bitwise_and(~query.lexicon.tiles.mask(letters.fixed)) == 0)
    # Count the word's tiles that the letters supply. For EET, a signature gets one for each of E, EE and T that it has.
    # The word can be made if blanks and classes cover the rest.
    runs = [code * count for code, held in Counter(letters.fixed).items() for count in range(1, held + 1)]
    covered = sum((case((matches_glob(query.row.signature, f"*{run}*"), 1), else_=0) for run in runs), start=wild)
    query.clauses.append(query.row.length <= covered)
    if letters.classes:
        query.confirmations.append(letters.can_make)


def _probe_consonants(query: Query, letters: Letters, required: str) -> None:
    """Lists the sets of consonants that a match could have, so that the index finds it, unless a scan is quicker."""
    lexicon, wild = query.lexicon, letters.blanks + len(letters.classes)
    consonants = Consonants(lexicon.tiles, required, letters.fixed, wild)
    if consonants.are_few(lexicon.word_count):
        query.clauses.append(query.row.consonants.in_(one_of(consonants.masks(), BigInteger())))


def _excludes(query: Query, text: str) -> None:
    query.clauses.append(~matches_glob(query.row.word, f"*[{_named_tiles(query, text, 'the letters to exclude')}]*"))


def _only(query: Query, text: str) -> None:
    query.clauses.append(~matches_glob(query.row.word, f"*[^{_named_tiles(query, text, 'the only letters')}]*"))


def _named_tiles(query: Query, text: str, what: str) -> str:
    squares = query.lexicon.notation.letters(text, what)
    if ANY in squares or RUN in squares:
        raise InputError(f"{what} cannot hold ? or *, which stand for every letter: {quoted(text)}")
    return signature_of({code for square in squares for code in tiles_admitted(square, query.lexicon.tiles)})


def _wordle(query: Query, text: str) -> None:
    clue, word = read_clue(query.lexicon.notation, text), query.row.word
    query.limit_length(len(clue.guess), len(clue.guess) if clue.is_possible() else 0)
    query.clauses.append(matches_glob(word, "".join(clue.squares())))
    for tile in sorted(set(clue.guess)):
        enough = "*" + f"{tile}*" * clue.fewest(tile)
        query.clauses.append(matches_glob(word, enough))
        if clue.is_exact(tile):
            query.clauses.append(~matches_glob(word, f"{enough}{tile}*"))


def _score(query: Query, score: Range) -> None:
    query.clauses.append(query.row.points.between(*parse_range(score, "score")))


def _weight(query: Query, weight: WeightRange) -> None:
    query.clauses.append(query.detail("weight").between(*weight_bounds(query.lexicon, weight)))


def _vowels(query: Query, vowels: Range) -> None:
    def at_least(count: int) -> ColumnElement[bool]:
        if not query.lexicon.tiles.vowels or count > MAX_WORD_TILES:
            return false()
        return matches_glob(query.row.word, f"*[{query.lexicon.tiles.vowels}]" * count + "*")

    fewest, most = parse_range(vowels, "vowels")
    query.clauses += [at_least(fewest), ~at_least(most + 1)] if fewest else [~at_least(most + 1)]


def _anagram_count(query: Query, count: Range) -> None:
    same_letters = [_ANAGRAM.c[key] == query.row[key] for key in ("lexicon_id", "consonants", "length", "signature")]
    family_size = select(func.count()).select_from(_ANAGRAM).where(*same_letters).scalar_subquery()
    query.clauses.append(family_size.between(*parse_range(count, "the anagram count")))


def _definition(query: Query, text: str) -> None:
    check_storable(text, "the definition", MAX_TEXT_LENGTH)
    query.clauses.append(contains_text(query.detail("definition"), text))


def _in_lexicon(query: Query, name: str, wanted: bool = True) -> None:
    other, tiles = query.others[name], query.lexicon.tiles
    if other.tiles.code_of == tiles.code_of:
        there = _OTHER_WORD.c
        same_word = (there.lexicon_id == other.id, there.length == query.row.length, there.word == query.row.word)
        is_there = select(1).where(*same_word).exists()
        query.clauses.append(is_there if wanted else ~is_there)
    else:  # the two tile sets store a word under different codes, so compare the words as written
        written = set(other.database.read(lambda connection: in_list_order(other, connection)))
        query.confirmations.append(lambda word: (tiles.written(word) in written) == wanted)


def _not_in_lexicon(query: Query, name: str) -> None:
    _in_lexicon(query, name, wanted=False)


def _probability(query: Query, probability: Range) -> None:
    bounds = parse_range(probability, "probability")
    ranked = ranks.words_ranked(query.lexicon, query.lengths, query.probability_blanks, bounds, query.progress)
    if query.whole_families:
        query.clauses.append(query.row.signature.in_(one_of(set(map(signature_of, ranked)), Text())))
    else:
        query.clauses.append(query.row.word.in_(one_of(ranked, Text())))


_front_hook, _back_hook = partial(with_hook, in_front=True), partial(with_hook, in_front=False)
_no_front_hook, _no_back_hook = partial(without_hook, in_front=True), partial(without_hook, in_front=False)

Texts = str | Sequence[str] | None
"""One value for a filter, or several, of which a word must pass all."""


class SearchFilters(TypedDict, total=False):
    """Every filter. They apply in this order. Those that limit the length come first, to spare the others work."""

    length: Annotated[Range | None, Filter(_length, RANGE, "Has this many tiles.")]
    pattern: Annotated[Texts, Filter(_pattern, "P", "Matches these squares, in order.")]
    wordle: Annotated[Texts, Filter(_wordle, "GUESS=MARKS", "Would give the guess these marks: g, y or . each.")]
    anagram: Annotated[Texts, Filter(_anagram, "LETTERS", "Uses all of these; * admits more.", by_letters=True)]
    subanagram: Annotated[Texts, Filter(_subanagram, "LETTERS", "Can be made from these.", by_letters=True)]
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


FILTERS: dict[str, Filter] = {name: kind.__metadata__[0] for name, kind in SearchFilters.__annotations__.items()}
