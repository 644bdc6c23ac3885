"""A list's words in a temporary table, where its repeats are found."""

from array import array
from collections.abc import Iterator, Sequence
from itertools import count

from sqlalchemy import BigInteger, Column, Integer, Table, Text, cast, delete, func, insert, select, text, update

from wordindex._lists.sieve import Spelled
from wordindex._storage.bulk import BulkWriter
from wordindex._storage.details import Details
from wordindex._storage.schema import Codes, words
from wordindex._storage.signatures import POSITION_DIGITS

_MOST_WAITING = 400_000  # 40 MB or so

# Adds a lexicon's words to the table `gathered`. One that is there keeps its place, and takes the details it lacks.
_GATHER = text("""
    INSERT INTO gathered (length, word, place, definition, weight, entry)
    SELECT length, word, position + CAST(:first_place AS BIGINT), definition, weight, entry
    FROM words WHERE lexicon_id = :lexicon_id
    ON CONFLICT (length, word) DO UPDATE SET
        definition = coalesce(gathered.definition, excluded.definition),
        weight = coalesce(gathered.weight, excluded.weight),
        entry = coalesce(gathered.entry, excluded.entry)
    WHERE excluded.definition IS NOT NULL OR excluded.weight IS NOT NULL OR excluded.entry IS NOT NULL""")


class Staging:
    """A short list of bare words with no repeats never needs the table, so its words wait in memory until it does."""

    def __init__(self, writer: BulkWriter) -> None:
        self.writer = writer
        self._waiting: tuple[list[int], list[str]] | None = [], []  # lines and words; None once the table is in use
        self.count = 0
        self.has_details = False
        self._table = writer.temporary_table(
            "staged",
            Column("position", Integer, primary_key=True, autoincrement=False),
            Column("line", Integer),
            Column("word", Codes),
            *(Column(name, words.c[name].type) for name in Details._fields),
        )

    @property
    def table(self) -> Table:
        if self._waiting is not None:
            waiting, self._waiting = self._waiting, None
            self.writer.stage(self._table, zip(count(), *waiting, strict=False))
        return self._table

    def add(self, batch: list[Spelled]) -> None:
        if not batch:
            return
        lines, spelled, *details = zip(*batch, strict=True)
        while details and details[-1].count(None) == len(batch):  # sqlite3 takes several times as long to bind a None
            details.pop()
        if self._waiting is not None and not details and self.count < _MOST_WAITING:
            self._waiting[0].extend(lines)
            self._waiting[1].extend(spelled)
        else:
            self.writer.stage(self.table, zip(count(self.count), lines, spelled, *details, strict=False))
        self.count += len(batch)
        self.has_details |= bool(details)

    def run(self, start: int, end: int) -> tuple[Sequence[int], str]:
        """The positions from `start` up to `end` that have words, and those words with spaces between."""
        if self._waiting is not None:
            return array("q", range(self.count)[start:end]), " ".join(self._waiting[1][start:end])
        row = self.table.c
        spaced = select(func.aggregate_strings(cast(row.position, Text), " "), func.aggregate_strings(row.word, " "))
        positions, spelled = self.writer.connection.execute(spaced.where(row.position.between(start, end - 1))).one()
        return array("q", map(int, (positions or "").split())), spelled

    def ends(self, first: int) -> list[Spelled]:
        """So many of the first words, and then the last."""
        if self._waiting is not None:
            lines, spelled = self._waiting
            return [(lines[at], spelled[at], None, None, None) for at in (*range(self.count)[:first], -1)]
        row = self.table.c
        rows = select(*row["line", "word", *Details._fields])
        queries = rows.order_by(row.position).limit(first), rows.order_by(row.position.desc()).limit(1)
        return [tuple(each) for query in queries for each in self.writer.connection.execute(query)]

    def count_details(self) -> tuple[int, ...]:
        """How many words have a definition, a weight and an entry."""
        if not self.has_details:
            return 0, 0, 0
        return tuple(self.writer.connection.execute(select(*map(func.count, self.table.c[Details._fields]))).one())

    def add_lexicon(self, lexicon_id: int) -> int:
        """Add a stored lexicon's words, in its order and with the gaps in its positions. Returns how many."""
        connection, staged = self.writer.connection, self.table
        position = words.c.position + self.count
        rows = select(position, position, *words.c["word", *Details._fields]).where(words.c.lexicon_id == lexicon_id)
        copy = insert(staged).from_select(staged.c.keys(), rows).execution_options(preserve_rowcount=True)
        added = connection.execute(copy).rowcount
        self.count = connection.execute(select(func.coalesce(func.max(staged.c.position) + 1, 0))).scalar_one()
        self.has_details = True
        return added

    def add_union(self, lexicon_ids: Sequence[int]) -> None:
        """Fill an empty table with stored lexicons' words, each once, in their order and with no gaps."""
        connection, staged = self.writer.connection, self.table
        gathered = self.writer.temporary_table(
            "gathered",
            Column("length", Integer, primary_key=True),  # the key of `words`, so that rows arrive in its order
            Column("word", Codes, primary_key=True),
            Column("place", BigInteger),
            *(Column(name, words.c[name].type) for name in Details._fields),
        )
        for number, lexicon_id in enumerate(lexicon_ids):
            connection.execute(_GATHER, {"lexicon_id": lexicon_id, "first_place": number * 10**POSITION_DIGITS})
        self.count, *given = connection.execute(
            select(func.count(), *map(func.count, gathered.c[Details._fields]))
        ).one()
        self.has_details = any(given)
        copied = ("word", *(name for name, some in zip(Details._fields, given, strict=True) if some))
        rows = select(func.row_number().over(order_by=gathered.c.place) - 1, *gathered.c[copied])
        connection.execute(insert(staged).from_select(("position", *copied), rows))
        gathered.drop(connection)
        self.writer.analyse(staged)

    def drop_repeats(self) -> Iterator[tuple[int, str]]:
        """Delete each repeat, and yield its line and word.

        A word keeps its first place and entry. A definition or weight that it lacks there comes from a repeat.
        """
        if self._waiting is not None and len(set(self._waiting[1])) == self.count:
            return
        connection, staged, lendable = self.writer.connection, self.table, ("definition", "weight")
        repeated = self.writer.temporary_table(
            "repeated",
            Column("word", Codes, primary_key=True),
            *(Column(name, Integer) for name in ("first", *lendable)),
        )
        first = func.min(staged.c.position)
        groups = select(staged.c.word, first, *(first.filter(staged.c[name].is_not(None)) for name in lendable))
        groups = groups.group_by(staged.c.word).having(func.count() > 1)
        connection.execute(insert(repeated).from_select(repeated.c.keys(), groups))
        if not connection.execute(select(repeated).limit(1)).first():
            return
        self.writer.analyse(staged, repeated)
        later = staged.alias()
        for name in lendable:
            lent = select(later.c[name]).where(repeated.c.word == staged.c.word, later.c.position == repeated.c[name])
            lacking = select(repeated.c.first).where(repeated.c[name] > repeated.c.first)
            connection.execute(
                update(staged).where(staged.c.position.in_(lacking)).values({name: lent.scalar_subquery()})
            )
        is_repeat = select(1).where(repeated.c.word == staged.c.word, repeated.c.first < staged.c.position).exists()
        repeats = select(staged.c.line, staged.c.word).where(is_repeat).order_by(staged.c.position)
        yield from connection.execute(repeats)
        connection.execute(delete(staged).where(is_repeat))
