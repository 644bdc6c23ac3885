"""Giving a list's weights and definitions to the words of a lexicon."""

from collections.abc import Iterator
from functools import partial

from sqlalchemy import Column, Connection, SmallInteger, Table, func, insert, select, update

from wordindex._errors import Advice, InputError, StorageError
from wordindex._files.archives import FileSource, source_name
from wordindex._lexicons import catalog
from wordindex._lexicons.handle import Handle
from wordindex._lexicons.lookup_list import LookupList
from wordindex._lexicons.results import EditSummary, Rejection
from wordindex._lexicons.snapshot import Snapshot, lexicon_tiles
from wordindex._lexicons.staged_words import Staging
from wordindex._lexicons.summary import EXAMPLES, NOT_IN_LEXICON, summarise_edit
from wordindex._lists.list_reader import open_list
from wordindex._lists.options import ReadingOptions
from wordindex._lists.sieve import REPEATED
from wordindex._storage.bulk import BulkWriter, bulk_writer
from wordindex._storage.pool import reclaiming
from wordindex._storage.schema import Codes, lexicons, words
from wordindex._text import printable, quoted

_GIVEN = ("weight", "definition")
_WORDS_PER_TRANSACTION = 600_000  # a few seconds' work, for which other writers must wait


@reclaiming
def annotate(handle: Handle, source: FileSource, options: ReadingOptions) -> EditSummary:
    """The whole list is read before anything changes. What it does not say of a word is left as it was."""
    lexicon = handle.latest()
    with (
        open_list(source, lexicon.tiles, options) as file,
        bulk_writer(lexicon.database, partial(_mark_edited, lexicon)) as writer,
    ):
        listed, staging = LookupList(file, lexicon, options), Staging(writer)
        for batch in listed.batches():
            staging.add(batch)
        for line, word in staging.drop_repeats():
            listed.reader.reject(line, REPEATED, lexicon.tiles.written(word))
        has_any = staging.table.c.weight.is_not(None) | staging.table.c.definition.is_not(None)
        if staging.count and not writer.connection.execute(select(1).where(has_any).limit(1)).first():
            raise InputError(
                f"{printable(source_name(source))} gives no weight or definition, so nothing changed",
                Advice("; `wordindex import --dry-run` shows how it is read"),
            )
        matched = _matched(writer, lexicon, staging.table)
        by_length = select(matched.c.length, func.count()).group_by(matched.c.length)
        counts: dict[int, int] = dict(writer.connection.execute(by_length).all())
        for lengths in _in_turns(counts):
            with writer.transaction():
                for length in lengths:
                    _update(writer.connection, lexicon, matched, length)
        account, used = listed.reader.account(), sum(counts.values())
        unmatched = _unmatched(
            writer.connection, lexicon, staging.table, matched, staging.count - account.repeated - used
        )
        return summarise_edit(account, used, unmatched)


def _unmatched(connection: Connection, lexicon: Snapshot, staged: Table, matched: Table, count: int) -> list[Rejection]:
    if not count:
        return []
    is_matched = select(1).where(matched.c.length == func.length(staged.c.word), matched.c.word == staged.c.word)
    first = select(staged.c.line, staged.c.word).where(~is_matched.exists()).order_by(staged.c.position).limit(EXAMPLES)
    examples = tuple((line, lexicon.tiles.written(word)) for line, word in connection.execute(first).all())
    return [Rejection(NOT_IN_LEXICON, count, examples)]


def _matched(writer: BulkWriter, lexicon: Snapshot, staged: Table) -> Table:
    key = Column("length", SmallInteger, primary_key=True), Column("word", Codes, primary_key=True)
    matched = writer.temporary_table("matched", *key, *(Column(name, words.c[name].type) for name in _GIVEN))
    writer.analyse(staged)
    length = func.length(staged.c.word)
    is_there = select(1).where(
        words.c.lexicon_id == lexicon.id, words.c.length == length, words.c.word == staged.c.word
    )
    rows = select(length, *staged.c["word", *_GIVEN]).where(is_there.exists())
    writer.connection.execute(insert(matched).from_select(matched.c.keys(), rows))
    writer.analyse(matched)
    return matched


def _in_turns(counts: dict[int, int]) -> Iterator[list[int]]:
    """The word lengths in groups, each small enough for one transaction."""
    lengths: list[int] = []
    for length, count in counts.items():
        if lengths and sum(counts[each] for each in lengths) + count > _WORDS_PER_TRANSACTION:
            yield lengths
            lengths = []
        lengths.append(length)
    if lengths:
        yield lengths


def _update(connection: Connection, lexicon: Snapshot, matched: Table, length: int) -> None:
    of_length = matched.c.length == length
    values = {
        name: func.coalesce(
            select(matched.c[name]).where(of_length, matched.c.word == words.c.word).scalar_subquery(), words.c[name]
        )
        for name in _GIVEN
    }
    is_matched = words.c.word.in_(select(matched.c.word).where(of_length))
    connection.execute(
        update(words).where(words.c.lexicon_id == lexicon.id, words.c.length == length, is_matched).values(values)
    )


def _mark_edited(lexicon: Snapshot, connection: Connection) -> None:
    """Refuses a lexicon that was replaced, since its tiles may differ. Words added or removed meanwhile do no harm."""
    row = catalog.ready_row(connection, lexicon.name)
    if not (
        row
        and row.id == lexicon.id
        and lexicon_tiles(lexicon.database, row.name, row.tile_set).plays_like(lexicon.tiles)
    ):
        raise StorageError(f"{quoted(lexicon.name)} was replaced or deleted while it was annotated; run it again")
    connection.execute(update(lexicons).filter_by(id=row.id).values(revision=catalog.new_revision(), is_edited=True))
