"""The way in: from a user's file to batches of spelled words."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from itertools import islice

from wordindex._errors import InputError, Message, Option
from wordindex._files.archives import FileSource
from wordindex._files.text_file import TextFile, open_text
from wordindex._lists.entries import Entry, RejectSink, cleaned, is_in_capitals
from wordindex._lists.guessing.planner import make_plan
from wordindex._lists.guessing.sample import ListSource
from wordindex._lists.options import ReadingOptions
from wordindex._lists.plan import Account, Rejected
from wordindex._lists.reading import read_list
from wordindex._lists.sieve import PHRASE, REPEATED, Sieve, Spelled
from wordindex._lists.spelling_dictionary import Unwanted, has_capitalised_nouns, is_spelling_dictionary
from wordindex._text import quoted
from wordindex._tiles.speller import Speller
from wordindex._tiles.tile_set import TileSet


def open_list(source: FileSource, tiles: TileSet, options: ReadingOptions) -> AbstractContextManager[TextFile]:
    return open_text(source, encoding=options.encoding, code_pages=tiles.encodings, member=options.member)


class ListReader:
    """One reading of a list. Call `account` only after the last of the `batches`."""

    def __init__(
        self,
        file: TextFile,
        tiles: TileSet,
        options: ReadingOptions,
        doubt_tiles: bool,
        on_reject: RejectSink | None,
        is_import: bool = False,
        english_words: Callable[[], Iterable[str]] = tuple,
    ) -> None:
        """Only an import takes a list for a spelling dictionary. `english_words` are never taken for abbreviations."""
        speller = Speller(tiles)
        self._file, self._options = file, options
        self.plan = make_plan(ListSource(file, options, speller))
        self._unwanted = self._choose_unwanted(tiles, is_import, english_words)
        self._sieve = Sieve(file, speller, options, doubt_tiles, on_reject, self._unwanted)
        self._entries, self._notes = read_list(file, self.plan, self._sieve.reject)

    def _choose_unwanted(self, tiles: TileSet, is_import: bool, english_words: Callable[[], Iterable[str]]) -> Unwanted:
        def entries() -> Iterator[Entry]:
            return read_list(self._file, self.plan)[0]

        options, is_hunspell = self._options, self.plan.format == "hunspell"
        names, abbreviations = options.skip_capitalized, options.skip_abbreviations
        is_forced = bool(names or abbreviations) and not is_hunspell
        is_all_in_capitals = is_forced and all(is_in_capitals(cleaned(entry[1])) for entry in entries())
        may_choose = is_import and not options.phrases and None in (names, abbreviations)
        if may_choose and (is_hunspell or is_spelling_dictionary(self._file, entries)):
            names = not has_capitalised_nouns(tiles) if names is None else names
            abbreviations = abbreviations is not False
        return Unwanted(tiles, bool(names), bool(abbreviations), is_all_in_capitals, english_words)

    def choices(self) -> dict[str, bool | None]:
        """What was decided about inflected forms, names and abbreviations, as values of the reading options."""
        return {
            "expand": self.plan.style == "expanded" if self.plan.format == "hunspell" else None,
            "skip_capitalized": self._unwanted.skips_capitalised,
            "skip_abbreviations": self._unwanted.skips_abbreviations,
        }

    def reject(self, line: int, reason: str, entry: str) -> None:
        """For an entry that the caller leaves out, such as a repeat."""
        self._sieve.reject(line, reason, entry)

    def account(self) -> Account:
        sieve, repeated = self._sieve, self._sieve.rejected[REPEATED]
        notes = [*self.plan.notes, *self._notes, *sieve.notes()]
        if self.plan.format == "plain" and sieve.rejected[PHRASE] > 0.05 * sieve.kept:
            formats = Option("format", "definitions"), " or ", Option("format", "words")
            notes.append(Message("If the skipped lines are not phrases, try ", *formats, "."))
        return Account(
            self.plan,
            self._file.encoding,
            tuple(notes),
            kept=sieve.kept - repeated,
            repeated=repeated,
            skipped=sieve.rejected.total() - repeated,
            rejections=tuple(Rejected(why, n, tuple(sieve.examples[why])) for why, n in sieve.rejected.most_common()),
        )

    def batches(self) -> Iterator[list[Spelled]]:
        return self._sieve.batches(self._entries, self.plan)


class WordStream:
    """A program's words as a binary file, with one on each line."""

    name = "the list of words"

    def __init__(self, words: Iterable[str]) -> None:
        self._words = iter(words)

    def read(self, size: int = -1) -> bytes:
        """The next few thousand words, whatever size is asked for."""
        return "".join(map(_line, islice(self._words, 5000))).encode(errors="replace")


def _line(word: object) -> str:
    if not isinstance(word, str):
        raise InputError(f"a word must be text, not {quoted(repr(word))}")
    return " ".join(word.split()) + "\n"
