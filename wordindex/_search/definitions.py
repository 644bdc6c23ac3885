"""Searching definitions, which are not in the arrays."""

from sqlalchemy import select

from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage.expressions import contains_text
from wordindex._storage.schema import words


def defined_with(lexicon: Snapshot, length: int, text: str) -> list[str]:
    """The words of this length that have the text in their definitions."""
    of_length = select(words.c.word).where(words.c.lexicon_id == lexicon.id, words.c.length == length)
    with lexicon.database.reading() as connection:
        return list(connection.scalars(of_length.where(contains_text(words.c.definition, text))))
