"""Importing a list, all or nothing: stage it, store it under a hidden lexicon, then publish that."""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from functools import partial
from itertools import chain
from typing import Any

from sqlalchemy import Connection, Row

from wordindex._errors import Advice, InputError, Message, Option, about
from wordindex._files.archives import FileSource, bare_name, source_name
from wordindex._files.text_file import TextFile
from wordindex._lexicons import catalog
from wordindex._lexicons.bundled import bundled_list, bundled_words
from wordindex._lexicons.fingerprint import READER_MARK, earlier_fingerprint, fingerprint, without_mark
from wordindex._lexicons.loading import MAX_NAME_LENGTH, MAX_WORDS, HiddenLexicon, check_name, turn_to_load
from wordindex._lexicons.results import ImportSummary
from wordindex._lexicons.snapshot import BUNDLED_NAME, find_snapshot, write_tiles
from wordindex._lexicons.staged_words import Staging
from wordindex._lexicons.summary import summarise
from wordindex._lists.list_reader import ListReader, open_list
from wordindex._lists.options import ReadingOptions
from wordindex._lists.rejects import RejectsFile
from wordindex._lists.sieve import REPEATED, Spelled
from wordindex._lists.spelling_dictionary import tiles_by_name, tiles_of_dictionary
from wordindex._progress import Progress
from wordindex._storage.bulk import scratch_writer
from wordindex._storage.database import Database
from wordindex._storage.pool import reclaiming
from wordindex._text import check_storable, printable, quoted
from wordindex._tiles.tile_files import load_tile_set
from wordindex._tiles.tile_set import TileSet

_REPLACE, _FORCE = Option("replace", True), Option("force", True)
_OTHER_NAME = Advice("another --name", python="another name", http="another name")
_READING_SHARE = 0.45  # of an import's time


class NameTakenError(InputError):
    """Another lexicon has the name, and the request does not allow for replacing it."""


@dataclass(frozen=True)
class ImportRequest:
    source: FileSource
    name: str | None = None
    tiles: str | os.PathLike[str] | None = None
    use: bool = False
    replace: bool = False
    force: bool = False
    rejects: str | os.PathLike[str] | None = None
    reading: ReadingOptions = field(default_factory=ReadingOptions)
    is_bundled: bool = False
    dry_run: bool = False


def import_bundled(database: Database, progress: Progress) -> None:
    request = ImportRequest(
        bundled_list(), BUNDLED_NAME, "english", reading=ReadingOptions("frequency"), is_bundled=True
    )
    import_list(database, request, progress)


@reclaiming
def import_list(database: Database, request: ImportRequest, progress: Progress) -> ImportSummary:
    """A missing database is not created until the list looks sound."""
    if not request.dry_run:
        database.require_writable()
    name = _name(request)
    earlier = find_snapshot(database, name) if database.exists() else None
    with about("tiles"):
        given = earlier.tiles if earlier and request.tiles is None else request.tiles and load_tile_set(request.tiles)
    with (
        _opened(request, given or None) as (file, tiles, by_language),
        closing(RejectsFile(request.rejects)) as rejects,
    ):
        job = _Import(database, request, name, tiles, file, progress, by_language)
        if earlier and not request.dry_run and (summary := job.summary_if_done()):
            return summary
        reader = ListReader(
            file, tiles, request.reading, not (request.tiles or by_language), rejects.write, True, bundled_words
        )
        rejects.start(file)
        batches = reader.batches()
        batches = chain([next(batches)], batches)
        if request.dry_run:
            return job.rehearse(reader, batches, is_name_taken=earlier is not None)
        with turn_to_load(database, name):
            return job.summary_if_done() or job.run(reader, batches)  # another process may have come first


@contextmanager
def _opened(request: ImportRequest, tiles: TileSet | None) -> Iterator[tuple[TextFile, TileSet, bool]]:
    """The list, its tiles, and whether those were chosen by the language of a hunspell dictionary."""
    name = source_name(request.source)
    # The tiles give the code pages to try. A dictionary that has its .aff needs none, so its name will do for now.
    likely = tiles or load_tile_set((name.lower().endswith(".dic") and tiles_by_name(name)) or "english")
    with open_list(request.source, likely, request.reading) as file:
        language = None if tiles else tiles_of_dictionary(file, name)
        yield file, tiles or load_tile_set(language or "english"), language is not None


def _name(request: ImportRequest) -> str:
    if request.name is not None:
        with about("name"):
            check_name(request.name)
        return request.name
    name = bare_name(request.source).stem if isinstance(request.source, str | os.PathLike) else "stdin"
    check_storable(name, "the lexicon's name", MAX_NAME_LENGTH)
    return printable(name).strip() or "words"


class _Import:
    def __init__(
        self,
        database: Database,
        request: ImportRequest,
        name: str,
        tiles: TileSet,
        file: TextFile,
        progress: Progress,
        are_tiles_by_language: bool,
    ) -> None:
        self._database, self._request, self._name, self._tiles = database, request, name, tiles
        self._file, self._are_tiles_by_language = file, are_tiles_by_language
        task = f"{'Reading' if request.dry_run else 'Importing'} {name}" + (
            ", the bundled lexicon (only this once)" if request.is_bundled else ""
        )
        self._report = partial(progress, task)
        self._tile_set = write_tiles(tiles)
        self._fingerprint = fingerprint(file, self._tile_set, request.reading)
        self._earlier_fingerprint = earlier_fingerprint(file, self._tile_set, request.reading)

    def summary_if_done(self) -> ImportSummary | None:
        """Succeed at once if the same list is there, and refuse early if a different one is in the way."""
        row = self._database.read(self._same_list)
        if row is None or self._request.rejects is not None:
            return None
        return self._unchanged(row)

    def _is_same(self, row: Row[Any]) -> bool:
        """Whether the lexicon may stay as it is. `--replace` also mends what an earlier release misread."""
        request = self._request
        is_reset = request.replace and (row.is_edited or request.force or not row.fingerprint.startswith(READER_MARK))
        is_same_list = self._fingerprint == row.fingerprint or self._earlier_fingerprint == without_mark(
            row.fingerprint
        )
        return request.is_bundled or (is_same_list and not is_reset)

    def _same_list(self, connection: Connection) -> Row[Any] | None:
        """The lexicon, if it is there and whole. Raises if another has the name, and may not be replaced."""
        row = catalog.ready_row(connection, self._name)
        if row is None or (self._is_same(row) and catalog.has_all_words(connection, row)):
            return row
        if not self._request.replace:
            taken = f"there is a lexicon {quoted(self._name)} already"
            raise NameTakenError(f"{taken}; say ", _REPLACE, ", or give ", _OTHER_NAME)
        if row.is_edited and not self._request.force:
            raise NameTakenError(
                f"{quoted(self._name)} has words added or removed by hand; add ", _FORCE, " to discard those"
            )
        return None

    def _unchanged(self, row: Row[Any]) -> ImportSummary:
        if self._request.use:
            catalog.use(self._database, self._name)
        notes = ("The words added or removed by hand are kept.",) if row.is_edited else ()
        return ImportSummary(
            self._name,
            self._tiles.name,
            row.word_count,
            row.source_duplicates,
            row.source_skipped,
            row.source_format,
            row.source_encoding,
            current=row.is_current or self._request.use,
            unchanged=True,
            notes=(*notes, *self._reasons_to_read_again(row)),
        )

    def _reasons_to_read_again(self, row: Row[Any]) -> Iterator[str]:
        if not row.fingerprint.startswith(READER_MARK):
            again = Message(" ", _FORCE, " reads it again, without your edits") if row.is_edited else " reads it again"
            yield Message("An earlier release read this list, and may have read it otherwise; ", _REPLACE, again, ".")

    def rehearse(self, reader: ListReader, batches: Iterator[list[Spelled]], is_name_taken: bool) -> ImportSummary:
        """Repeats are found in a scratch database, since a list need not fit in memory."""
        try:
            with scratch_writer() as writer:
                summary = self._stage(Staging(writer), reader, batches)
        finally:
            self._report(1.0)
        notes = summary.notes
        if is_name_taken and not self._request.replace:
            taken = f"There is a lexicon {quoted(self._name)} already"
            notes += (Message(f"{taken}; a different list needs ", _REPLACE, " or ", _OTHER_NAME, "."),)
        return summary._replace(dry_run=True, notes=notes)

    def run(self, reader: ListReader, batches: Iterator[list[Spelled]]) -> ImportSummary:
        """Call it within `turn_to_load`."""
        hidden = HiddenLexicon(
            self._database,
            self._tiles,
            self._report,
            name=self._name,
            is_bundled=self._request.is_bundled,
            tile_set=self._tile_set,
            fingerprint=self._fingerprint,
            source_format=reader.plan.format,
            source_encoding=self._file.encoding,
        )
        with hidden.staging() as staging:
            summary = self._stage(staging, reader, batches)
            same = self._same_list(staging.writer.connection)  # it was read only for its rejects
            if not same:
                hidden.store(staging, _READING_SHARE)
        if same:
            return self._unchanged(same)
        is_current = hidden.publish(
            self._same_list,  # words may have been added by hand meanwhile
            self._request.use,
            word_count=summary.words,
            next_position=staging.count,
            source_duplicates=summary.duplicates,
            source_skipped=summary.skipped,
        )
        return summary._replace(current=is_current)

    def _stage(self, staging: Staging, reader: ListReader, batches: Iterator[list[Spelled]]) -> ImportSummary:
        for batch in batches:
            self._report(_READING_SHARE * self._file.share_read())
            staging.add(batch)
            if staging.count > MAX_WORDS:
                raise InputError(f"{self._file.name} is over the limit of {MAX_WORDS:,} entries")
        for line, word in staging.drop_repeats():
            reader.reject(line, REPEATED, self._tiles.written(word))
        summary = summarise(self._name, self._tiles, reader.account(), staging)
        chosen = reader.choices() | ({"tiles": self._tiles.name} if self._are_tiles_by_language else {})
        return summary._replace(plan={**(summary.plan or {}), **chosen})
