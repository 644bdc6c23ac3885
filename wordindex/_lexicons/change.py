"""What adding or removing some words does to each table of one revision of a lexicon."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import Any, Literal

from sqlalchemy import BigInteger, ColumnElement, Connection, Delete, Table, Text, delete, select, update

from wordindex._lexicons.catalog import lost_words, new_revision, next_position
from wordindex._lexicons.snapshot import Snapshot
from wordindex._storage.blocks import Block
from wordindex._storage.bulk import insert_rows
from wordindex._storage.details import Details
from wordindex._storage.expressions import is_among, one_of
from wordindex._storage.schema import blocks, letter_counts, lexicons, signatures, words
from wordindex._storage.signatures import changed_rows
from wordindex._storage.word_rows import Rows, rows_of_placed

Action = Literal["add", "update", "remove"]
"""To update is to add, and also to give the words that are there the weights and definitions that were given."""


class Change:
    """The rows that an edit deletes and inserts. They are worked out when it is made, and `apply` writes them.

    `moved` has the words that are added or removed. `differing` has those that are there already, but with another
    weight or definition than was given. `updated` has the same words if the action is "update", and else none.
    """

    def __init__(self, connection: Connection, lexicon: Snapshot, given: Mapping[str, Details], action: Action) -> None:
        self.lexicon = lexicon
        self._is_adding = action != "remove"
        self._deletions: list[Delete] = []
        self._insertions: dict[Table, list[tuple[Any, ...]]] = {}
        stored: dict[str, int] = {}
        self.differing: dict[str, Details] = {}
        for is_given in self._by_length(given):
            found = select(*words.c["word", "position", *Details._fields]).where(is_given)
            for word, position, *details in connection.execute(found).all():
                stored[word], old = position, Details(*details)
                if (new := given[word]._replace(entry=old.entry).filled_from(old)) != old:
                    self.differing[word] = new
        self._refuse_lost(connection, [word for word in given if word not in stored])
        self.updated = self.differing if action == "update" else {}
        if self._is_adding:
            placed = list(enumerate((word for word in given if word not in stored), next_position(connection, lexicon)))
            rows = rows_of_placed(lexicon.id, lexicon.tiles, placed)
            self._insertions = {words: _with_details(rows, given), letter_counts: list(rows[letter_counts])}
            self._plan_update(stored)
        else:
            placed = [(position, word) for word, position in stored.items()]
            rows = rows_of_placed(lexicon.id, lexicon.tiles, placed)
            self._plan_removal(stored)
        self.moved = {word for _, word in placed}
        self._plan_signatures(connection, dict(rows[signatures]))
        self._plan_blocks(connection, rows, {position for position, _ in placed})

    def apply(self, connection: Connection) -> None:
        count = len(self.moved)
        if not count and not self.updated:
            return
        for deletion in self._deletions:
            connection.execute(deletion)
        for table, rows in self._insertions.items():
            insert_rows(connection, table, rows)
        connection.execute(
            update(lexicons)
            .where(lexicons.c.id == self.lexicon.id)
            .values(
                word_count=lexicons.c.word_count + (count if self._is_adding else -count),
                next_position=lexicons.c.next_position + (count if self._is_adding else 0),
                revision=new_revision(),
                is_edited=True,
            ),
        )

    def _refuse_lost(self, connection: Connection, absent: list[str]) -> None:
        """A word that only the indexes still have would be listed twice once added, and could not be removed."""
        lexicon, row = self.lexicon, letter_counts.c
        masks = one_of(set(map(lexicon.tiles.consonants, absent)), BigInteger())
        indexed = select(1).where(row.lexicon_id == lexicon.id, row.consonants.in_(masks), is_among(row.word, absent))
        if absent and connection.execute(indexed.limit(1)).first():
            raise lost_words(lexicon.database, lexicon.name, lexicon.word_count)

    def _by_length(self, some: Iterable[str]) -> list[ColumnElement[bool]]:
        groups = defaultdict(list)
        for word in some:
            groups[len(word)].append(word)
        is_ours = words.c.lexicon_id == self.lexicon.id
        return [
            is_ours & (words.c.length == length) & words.c.word.in_(one_of(group, Text()))
            for length, group in groups.items()
        ]

    def _plan_update(self, positions: dict[str, int]) -> None:
        """Only `words` holds details, so a word's row there is written anew, in its old position."""
        placed = [(positions[word], word) for word in self.updated]
        self._deletions += map(delete(words).where, self._by_length(self.updated))
        self._insertions[words] += _with_details(
            rows_of_placed(self.lexicon.id, self.lexicon.tiles, placed), self.updated
        )

    def _plan_removal(self, positions: dict[str, int]) -> None:
        tiles, row = self.lexicon.tiles, letter_counts.c
        masks = one_of({tiles.consonants(word) for word in positions}, BigInteger())
        is_removed = is_among(row.position, positions.values())
        self._deletions.append(
            delete(letter_counts).where(row.lexicon_id == self.lexicon.id, row.consonants.in_(masks), is_removed)
        )
        self._deletions += map(delete(words).where, self._by_length(positions))

    def _plan_signatures(self, connection: Connection, changed: dict[str, str]) -> None:
        key = signatures.c.lexicon_signature
        stored = select(key, signatures.c.entries).where(key.in_(one_of(changed, Text())))
        before: dict[str, str] = dict(connection.execute(stored).all())
        self._deletions.append(delete(signatures).where(key.in_(one_of(before, Text()))))
        self._insertions[signatures] = changed_rows(before, changed, self._is_adding)

    def _plan_blocks(self, connection: Connection, changed: Rows, positions: set[int]) -> None:
        rows = []
        for part in (Block(*row[1:]) for row in changed[blocks]):
            key = {"lexicon_id": self.lexicon.id, "length": part.length, "number": part.number}
            if stored := connection.execute(select(*blocks.c[Block._fields]).filter_by(**key)).first():
                self._deletions.append(delete(blocks).filter_by(**key))
                part = Block(*stored).joined(part) if self._is_adding else Block(*stored).without(positions)
            if part.codes:
                rows.append((self.lexicon.id, *part))
        self._insertions[blocks] = rows


def _with_details(rows: Rows, details: Mapping[str, Details]) -> list[tuple[Any, ...]]:
    """The whole rows of `words`, in which the word is the third column."""
    width = len(words.c) - len(Details._fields)
    return [(*row, None)[:width] + details[row[2]] for row in rows[words]]  # a row may lack `written`
