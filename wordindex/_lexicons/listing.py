"""A whole lexicon, in list order."""

from collections.abc import Iterator

from sqlalchemy import select

from wordindex._lexicons.catalog import confirmed_row
from wordindex._lexicons.record import Record
from wordindex._storage.schema import words

_WORDS_PER_QUERY = 500_000


def in_list_order(lexicon: Record) -> Iterator[list[str]]:
    """From one snapshot, some at a time. The first batch is empty, and comes once the snapshot is taken."""
    with lexicon.database.reading() as connection:
        end = confirmed_row(connection, lexicon).next_position
        yield []
        for start in range(0, end, _WORDS_PER_QUERY):
            in_range = words.c.position.between(start, start + _WORDS_PER_QUERY - 1)
            some = select(words.c.word).where(words.c.lexicon_id == lexicon.id, in_range).order_by(words.c.position)
            for batch in connection.scalars(some).partitions(10_000):
                yield list(map(lexicon.tiles.written, batch))
