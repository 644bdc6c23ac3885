"""A list that is read to look its entries up in a lexicon, as `annotate` and a quiz do."""

from collections.abc import Iterator
from dataclasses import replace

from sqlalchemy import Connection, select

from wordindex._errors import InputError
from wordindex._files.text_file import TextFile
from wordindex._lexicons.bundled import bundled_words
from wordindex._lexicons.snapshot import Snapshot
from wordindex._lists.entries import run_together
from wordindex._lists.list_reader import ListReader
from wordindex._lists.options import ReadingOptions
from wordindex._lists.sieve import Spelled
from wordindex._storage.schema import words
from wordindex._tiles.speller import Speller
from wordindex._tiles.tile_set import TileSet

_UNKNOWN_PHRASE = "not a phrase of the lexicon"


class LookupList:
    """Even without `--phrases`, an entry such as `ice cream` is kept if the lexicon has that word as a phrase.

    No other phrase is, or `we'll` would pass for the word WELL.
    """

    def __init__(self, file: TextFile, lexicon: Snapshot, options: ReadingOptions) -> None:
        tiles = lexicon.tiles.strict()
        self._phrases = set() if options.phrases else lexicon.database.read(lambda c: _phrases_of(lexicon, c))
        self._checks_phrases = bool(self._phrases) and _misses_one(self._phrases, file, tiles, options)
        options = replace(options, phrases=True) if self._checks_phrases else options
        self.reader = ListReader(file, tiles, options, False, None, english_words=bundled_words)

    def batches(self) -> Iterator[list[Spelled]]:
        for batch in self.reader.batches():
            yield list(filter(self._admit, batch)) if self._checks_phrases else batch

    def _admit(self, spelled: Spelled) -> bool:
        line, codes, _, _, phrase = spelled
        if phrase is None or codes in self._phrases:
            return True
        self.reader.reject(line, _UNKNOWN_PHRASE, phrase)
        return False


def _phrases_of(lexicon: Snapshot, connection: Connection) -> set[str]:
    is_phrase = (words.c.lexicon_id == lexicon.id) & words.c.entry.is_not(None)
    return set(connection.scalars(select(words.c.word).where(is_phrase)))


def _misses_one(phrases: set[str], file: TextFile, tiles: TileSet, options: ReadingOptions) -> bool:
    """Whether reading the list without phrases would skip one of these, or fail.

    Only then is it read with phrases, because that can change the plan: `cat a pet` would become one entry.
    """
    speller, missed = Speller(tiles), []

    def note(line: int, reason: str, entry: str) -> None:
        if speller.spell(run_together(entry)) in phrases:
            missed.append(line)

    try:
        return any(missed for _ in ListReader(file, tiles, options, False, note, english_words=bundled_words).batches())
    except InputError:  # a fault that has nothing to do with phrases is met again in the real reading
        return True
