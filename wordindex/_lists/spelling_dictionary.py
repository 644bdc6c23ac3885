"""A spell checker's list has names and abbreviations, which no word game allows. Here they are told from its words."""

import re
from collections.abc import Callable, Iterable
from functools import cached_property

from wordindex._errors import Message, Option
from wordindex._files.archives import bare_name
from wordindex._files.text_file import TextFile
from wordindex._lists.dictionary import declared_language
from wordindex._lists.entries import Entry, cleaned, is_in_capitals
from wordindex._tiles.tile_set import TileSet

CAPITALISED = "capitalised"
ABBREVIATION = "an abbreviation"
_KEEP_CAPITALISED = Option("skip_capitalized", False, flag="--keep-capitalized")
_KEEP_ABBREVIATIONS = Option("skip_abbreviations", False, flag="--keep-abbreviations")
ADVICE = {
    CAPITALISED: Message("Capitalized entries were taken for names; ", _KEEP_CAPITALISED, " keeps them."),
    ABBREVIATION: Message("Abbreviations were left out; ", _KEEP_ABBREVIATIONS, " keeps them."),
}

TILES_OF_LANGUAGE = {
    "ca": "catalan",
    "cs": "czech",
    "da": "danish",
    "de": "german",
    "en": "english",
    "es": "spanish",
    "fi": "finnish",
    "fr": "french",
    "it": "italian",
    "nb": "norwegian",
    "nl": "dutch",
    "nn": "norwegian",
    "no": "norwegian",
    "pl": "polish",
    "pt": "portuguese",
    "ru": "russian",
    "sv": "swedish",
    "tr": "turkish",
}
_LOCALE = re.compile(r"([a-z]{2})(?:\.|[-_][A-Z]{2}(?![A-Za-z]))")  # de_DE_frami.dic is one, and no-vowels.dic is not
_NO_VOWEL_OR_NUMERAL = re.compile("[^aeiouy]+|m*(?:c[md]|d?c*)(?:x[cl]|l?x*)(?:i[xv]|v?i*)")
_FEWEST_ENTRIES = 1000  # a shorter list was probably typed, and every entry of it is meant
_FEWEST_CAPITALISED = 0.01  # of the entries; Debian's Catalan list has the fewest, with 1.7%
_ABBREVIATION_LETTERS = 3
_TRUTH_VALUES = ("TRUE", "FALSE")  # a spreadsheet puts these two words in capitals
_ENGLISH_TILES = ("english", "super", "wwf")


def tiles_by_name(*file_names: str) -> str | None:
    """The tile set of the first file that is named after a language, as sv_SE.dic and nl.dic are."""
    locales = filter(None, (_LOCALE.match(bare_name(name).name) for name in file_names))
    return next(filter(None, (TILES_OF_LANGUAGE.get(locale[1]) for locale in locales)), None)


def tiles_of_dictionary(file: TextFile, source_name: str) -> str | None:
    """The tile set of a hunspell dictionary's language, if it says which that is and one is bundled."""
    if language := declared_language(file):
        return TILES_OF_LANGUAGE.get(re.split("[-_]", language.lower())[0])
    if file.affixes:
        return tiles_by_name(file.affixes.name, source_name)
    return tiles_by_name(source_name) if file.suffix == ".dic" else None


def is_spelling_dictionary(file: TextFile, read: Callable[[], Iterable[Entry]]) -> bool:
    """For a list that is not hunspell's: it is long, has only words, and has most in lower case but some not."""
    if all(piece == piece.lower() for piece in file.pieces()) or all(map(is_in_capitals, file.pieces())):
        return False  # most lists, without reading them line by line
    entries = lower_case = capitalised = 0
    for _, word, definition, weight, _ in read():
        if definition is not None or weight is not None:
            return False
        entries += 1
        if word.islower():
            lower_case += 1
        elif cleaned(word)[:1].isupper():
            capitalised += 1
    return entries >= _FEWEST_ENTRIES and lower_case > entries / 2 and capitalised >= _FEWEST_CAPITALISED * entries


def has_capitalised_nouns(tiles: TileSet) -> bool:
    return "capitalized_nouns" in tiles.definition


class Unwanted:
    """Says why an entry is a name or an abbreviation, if it is one that is to be skipped."""

    def __init__(
        self,
        tiles: TileSet,
        skips_capitalised: bool,
        skips_abbreviations: bool,
        is_all_in_capitals: bool,
        english_words: Callable[[], Iterable[str]],
    ) -> None:
        self.skips_capitalised, self.skips_abbreviations = skips_capitalised, skips_abbreviations
        self._tiles, self._is_all_in_capitals, self._english_words = tiles, is_all_in_capitals, english_words
        self._vowels = set() if "Ř" in tiles.code_of else set(tiles.vowels)  # Czech has words such as vlk

    def __bool__(self) -> bool:
        return self.skips_capitalised or self.skips_abbreviations

    def reason(self, word: str, codes: str) -> str | None:
        if not word.islower():
            if word in _TRUTH_VALUES and not self._is_all_in_capitals:
                return None
            if self.skips_capitalised and word.lstrip("[")[0].isupper():
                return CAPITALISED
            if self.skips_abbreviations and not self._is_all_in_capitals and any(map(str.isupper, word[1:])):
                return ABBREVIATION
        if not self.skips_abbreviations:
            return None
        if self._tiles.name in _ENGLISH_TILES and word.isascii() and word.islower():
            return ABBREVIATION if _NO_VOWEL_OR_NUMERAL.fullmatch(word) and word not in self._real_words else None
        is_short = len(word) <= _ABBREVIATION_LETTERS
        has_no_vowel = is_short and self._vowels and self._vowels.isdisjoint(codes) and "y" not in word.lower()
        return ABBREVIATION if has_no_vowel else None

    @cached_property
    def _real_words(self) -> set[str]:
        """English words that look like abbreviations or Roman numerals, such as cwm, psst and mix."""
        return set(filter(_NO_VOWEL_OR_NUMERAL.fullmatch, self._english_words()))
