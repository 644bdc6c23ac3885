"""Letters that the language of a list's tiles does not write. Many of them mean wrong tiles or a wrong encoding."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import islice

from wordindex._errors import Advice, InputError, Message, Option, joined
from wordindex._files.text_file import TextFile
from wordindex._lists.entries import cleaned, run_together
from wordindex._text import counted, listed, printable, quoted
from wordindex._tiles.speller import Speller
from wordindex._tiles.tile_files import bundled_names, load_tile_set
from wordindex._tiles.tile_set import MAX_WORD_TILES, TileSet

_MANY = 0.05  # of the entries. Debian's lists have under 1% with their own tiles
_MANY_OF_ACCENTED = 0.25
_FEW_LOANWORDS = 4
_LOANWORD_LETTERS = set("áàâçéèêëíîïóôúû")  # as in café and façade
_TYPOGRAPHY = "‘’‚“”„«»–—…•·\xa0\xad"  # in lists of any language
_SAMPLE_ENTRIES = 2000
_LONG_LIST = 200  # entries, which are enough to show every common tile
_EXAMPLES = 4
# A wrong code page gives letters of the wrong case, and punctuation within a word: cafÚ, KVéVANDE, D…FILEMENT.
_OUT_OF_PLACE = re.compile("(?<=[a-z])[À-ÖØ-Þ]|(?<=[A-Z])[à-öø-þ](?=[A-Z])|(?<=[A-Za-z])[‚“”„«»…](?=[A-Za-z])")
_WRITE_TILES = "write a tile file (see docs/tiles.md) and pass that as " + Message(Option("tiles"))
_NO_TILES_FIT = Message(
    "No bundled tile set fits it: ", Advice(_WRITE_TILES, python=_WRITE_TILES, http="an upload can use no other")
)
_ACCENTED_WORD = re.compile(r"\w{0,20}[^\x00-\x7f][^\s,;]{0,20}")


class Accents:
    """Watches a list's entries for letters that the language of its tiles does not write. Such entries are strange."""

    def __init__(self, file: TextFile, speller: Speller, are_tiles_chosen: bool) -> None:
        self._file, self._speller, self._tiles = file, speller, speller.tiles
        self._is_on_purpose = are_tiles_chosen and not file.is_guessed
        self._unusual = _other_than(self._tiles.own_letters)
        self._entries = self._accented = self._strange = self._folded = 0
        self._sample: list[tuple[int, str]] = []  # one strange entry in every `_step`, with its line
        self._step = 1
        self._folded_sample: list[tuple[str, str]] = []  # with their codes

    def add(self, lines: Sequence[int], entries: Sequence[str]) -> None:
        self._entries += len(entries)
        if (text := "\n".join(entries)).isascii():
            return
        self._accented += len(entries) - sum(map(str.isascii, entries))
        is_guessed = self._file.is_guessed
        if not (self._unusual.search(text) or (is_guessed and _OUT_OF_PLACE.search(text))):
            return
        for line, entry in zip(lines, entries, strict=True):
            if (is_guessed or self._unusual.search(entry)) and self._strange_in(word := _composed(entry)):
                self._add_strange(line, word)

    def _add_strange(self, line: int, word: str) -> None:
        if self._strange % self._step == 0:
            self._sample.append((line, word))
        if len(self._sample) > _SAMPLE_ENTRIES:
            self._sample, self._step = self._sample[::2], self._step * 2
        self._strange += 1
        is_garbled = self._file.is_guessed and _OUT_OF_PLACE.search(word)
        codes = self._speller.spell(run_together(cleaned(word)))
        if codes and not is_garbled and any(map(self._tiles.is_foreign, word)):
            self._folded += 1
            if len(self._folded_sample) < _SAMPLE_ENTRIES:
                self._folded_sample.append((word, codes))

    def _strange_in(self, word: str) -> list[str]:
        unusual: list[str] = self._unusual.findall(word)
        if self._file.is_guessed and any(map(str.isalpha, word)):
            return unusual + _OUT_OF_PLACE.findall(word)  # with signs, since a misread ł may be ³
        return list(filter(self._tiles.is_foreign, unusual))

    def check(self) -> None:
        """Refuse a list with many strange entries, unless the user chose the tiles and the encoding is no guess."""
        if self._is_on_purpose or not self._has_many_strange():
            return
        file, name, (line, word) = self._file, printable(self._tiles.name), self._sample[0]
        suited = [Option("tiles", tiles.name) for tiles in _suited_tile_sets([word for _, word in self._sample])]
        anyway, encoding = Option("tiles", name), Option("encoding")
        advice = Message("Choose other ", Option("tiles")) if file.is_guessed else _NO_TILES_FIT
        if suited:
            advice = "Try " + joined(" or ", suited)
        if file.is_guessed:
            advice += Message(", or name the encoding with ", encoding, f", since {file.encoding} is a guess. ")
            advice += Message(anyway, " with ", encoding, " imports it anyway")
        else:
            advice += Message(". If the letters are garbled, say ", encoding, ". ", anyway, " imports it anyway")
        raise InputError(
            f"{file.name} does not suit the {name} tiles: {self._strange:,} of its {self._entries:,} entries would be "
            f"lost or folded into false words, for letters that the language does not write, such as {quoted(word)} "
            f"on line {line}. ",
            advice,
            option="tiles",
        )

    def _has_many_strange(self) -> bool:
        file, unspelled = self._file, self._strange - self._folded
        # A wrong code page spoils only the entries with accents, and a Dutch list has few of those. In an English list
        # every accent is strange, so only those that do not fold count.
        spoiled = self._strange if self._tiles.own_letters else unspelled
        is_misread = file.is_guessed and spoiled > _MANY_OF_ACCENTED * self._accented
        if not (is_misread or self._strange >= _MANY * self._entries > 0):
            return False
        if self._strange > _FEW_LOANWORDS or (file.is_guessed and (unspelled or file.encoding != "cp1252")):
            return True
        return sum(not _LOANWORD_LETTERS.issuperset(self._strange_in(word.lower())) for _, word in self._sample) > 1

    def notes(self) -> list[str]:
        notes = []
        if self._file.is_guessed:
            notes.append(_guess_note(self._file))
        if self._folded:
            plain = [each for each in self._folded_sample if each[0].islower() and each[0].isalpha()]
            likeliest_kept = plain or self._folded_sample
            examples = [f"{quoted(word)} as {self._tiles.written(codes)}" for word, codes in likeliest_kept[:_EXAMPLES]]
            notes.append(
                f"{counted(self._folded, 'entry has', 'entries have')} an accent that the language of the "
                f"{printable(self._tiles.name)} tiles does not write. Any that are kept are folded: {listed(examples)}."
            )
        return notes


def _usual_letters(tiles: TileSet) -> set[str]:
    """The language's everyday letters beyond ASCII. Rare ones that it only folds, such as the French Æ, are not."""
    letters = "".join(tiles.code_of) + tiles.definition["usual_accents"]
    return tiles.own_letters & set(letters + tiles.case.lower(letters))


def _other_than(letters: set[str]) -> re.Pattern[str]:
    return re.compile(f"[^\\x00-\\x7f{_TYPOGRAPHY}{''.join(sorted(letters))}]")


def _composed(entry: str) -> str:
    """With each letter and its accent as one character. An entry far too long to be a word is cut."""
    return unicodedata.normalize("NFC", entry[: 4 * MAX_WORD_TILES])


def _guess_note(file: TextFile) -> str:
    """A guessed encoding is shown with a few words that depend on it, each with a character that the others lack."""
    lines = (line for piece in file.pieces() if not piece.isascii() for line in piece.split("\n"))
    words = (word for line in lines if not line.isascii() for word in _ACCENTED_WORD.findall(line))
    shown: list[str] = []
    for word in islice(words, _SAMPLE_ENTRIES):
        if len(shown) < _EXAMPLES and any(not char.isascii() and char not in "".join(shown) for char in word):
            shown.append(word)
    gives = f", and gives {listed(map(quoted, shown))}" if shown else ""
    return Message(f"The encoding {file.encoding} is a guess{gives}. If that is wrong, say ", Option("encoding"), ".")


def _suited_tile_sets(words: list[str]) -> Iterator[TileSet]:
    """The bundled sets whose languages write nearly all of these words, those with the fewest other letters first."""
    for tiles in sorted(map(load_tile_set, bundled_names()), key=lambda tiles: len(tiles.own_letters)):
        is_unusual = _other_than(_usual_letters(tiles)).search
        if sum(bool(is_unusual(word)) for word in words) > _MANY * len(words):
            continue
        # Bulgarian, with no Ы, is not Russian; and Italian, with neither Ç nor L·L, is not Catalan.
        used = set("".join(Speller(tiles).spell_all(words)))
        own = [code for face, code in tiles.code_of.items() if not face.isascii()]
        has_common = all(code in used for code, copies in tiles.counts.items() if copies > 1)
        if len(words) < _LONG_LIST or (has_common and not (own and used.isdisjoint(own))):
            yield tiles
