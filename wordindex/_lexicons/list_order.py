"""A whole lexicon, in list order."""

import csv
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from decimal import Decimal
from itertools import chain
from types import SimpleNamespace
from typing import Any

from sqlalchemy import Connection, select

from wordindex._errors import InputError
from wordindex._files.spool import spooled_lines
from wordindex._lexicons.catalog import lost_words
from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage.bulk import in_batches
from wordindex._storage.details import plain_number
from wordindex._storage.schema import words
from wordindex._text import guarded_cell, json_line, listed, quoted

EXPORT_FORMATS = ("plain", "csv", "jsonl", "semicolon")
_COLUMNS = ("word", "entry", "weight", "definition")


def in_list_order(lexicon: Snapshot, connection: Connection) -> Iterator[str]:
    """The words as they are written. They are read at once, and need the connection no further."""
    with _batches(lexicon, connection) as batches:
        lines = spooled_lines(lexicon.tiles.written(" ".join([row[0] for row in rows])) for rows in batches)
    return chain.from_iterable(map(str.split, lines))


def exported(lexicon: Snapshot, connection: Connection, file_format: str) -> Iterator[str]:
    """The lines of a list that imports back to the same words, and to as much of the rest as the format holds."""
    if file_format not in EXPORT_FORMATS:
        raise InputError(f"the format must be {listed(EXPORT_FORMATS, 'or')}, not {quoted(file_format)}")
    if file_format == "plain":
        return in_list_order(lexicon, connection)
    if file_format == "semicolon":
        with _batches(lexicon, connection, "weight") as batches:
            weighted = chain.from_iterable(batches)
            return spooled_lines(_semicolon_line(lexicon.tiles.written(word), weight) for word, weight in weighted)
    with _batches(lexicon, connection, *_COLUMNS[1:]) as batches:
        records = (
            (lexicon.tiles.written(word), entry, plain_number(weight), definition)
            for word, entry, weight, definition in chain.from_iterable(batches)
        )
        if file_format == "jsonl":
            return spooled_lines(json_line(dict(zip(_COLUMNS, record, strict=True))) for record in records)
        guarded = ([guarded_cell(cell) if isinstance(cell, str) else cell for cell in record] for record in records)
        return spooled_lines(_csv_texts(chain([_COLUMNS], guarded)))


def _csv_texts(rows: Iterator[Sequence[object]]) -> Iterator[str]:
    """Each row as a line of CSV, from one writer. `writerow` returns whatever its file's `write` does."""
    writer = csv.writer(SimpleNamespace(write=lambda line: line.removesuffix("\r\n")))
    return map(writer.writerow, rows)


def _semicolon_line(word: str, weight: float | None) -> str:
    """Crossword programs read no exponent. 4.125 is written 4.1250, or its point could pass for a thousands mark."""
    if weight is None:
        return word
    number = f"{Decimal(str(plain_number(weight))):f}"
    return f"{word};{number}0" if len(number.partition(".")[2]) == 3 else f"{word};{number}"


@contextmanager
def _batches(lexicon: Snapshot, connection: Connection, *more: str) -> Iterator[Iterator[Sequence[Any]]]:
    """Read them all within the block. It then fails if any word was missing."""
    sizes = []

    def counted(batch: Sequence[Any]) -> Sequence[Any]:
        sizes.append(len(batch))
        return batch

    rows = select(*words.c["word", *more]).where(words.c.lexicon_id == lexicon.id)
    with in_batches(connection, rows.order_by(words.c.position)) as batches:
        yield map(counted, batches)
    if sum(sizes) != lexicon.word_count:
        raise lost_words(lexicon.database, lexicon.name, lexicon.word_count)
