"""The tables, as a new database gets them and the migrations leave them. docs/design.md says how each is used."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ColumnElement,
    Connection,
    DateTime,
    Double,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Numeric,
    PrimaryKeyConstraint,
    SmallInteger,
    Table,
    Text,
    inspect,
    text,
)

from wordindex._storage.signatures import key_prefix
from wordindex._storage.views import VIEWS, view_statements
from wordindex._text import printable

metadata = MetaData()

# Compared byte by byte, whatever the database's own collation.
Codes = Text().with_variant(Text(collation="C"), "postgresql")

# NUMERIC, or SQLite would show 90 as 90.0.
Weight: Double[float] = Double().with_variant(Numeric(asdecimal=False), "sqlite")


def _required(name: str, kind: Any, *more: Any) -> Column[Any]:
    return Column(name, kind, *more, nullable=False)


lexicons = Table(
    "lexicons",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("name", Codes),
    _required("state", Text),  # loading, ready or retired; only a ready lexicon is visible
    _required("revision", Integer),  # random, and new at every change to the words or the state
    _required("is_current", Boolean),
    _required("is_bundled", Boolean),
    _required("is_edited", Boolean),
    _required("tile_set", Text),  # the whole definition, as JSON
    _required("word_count", Integer),
    _required("next_position", Integer),
    _required("fingerprint", Text),  # of the imported content, tile set and options
    _required("source_format", Text),
    _required("source_encoding", Text),
    _required("source_duplicates", Integer),
    _required("source_skipped", Integer),
    _required("imported_at", DateTime),
    Index("lexicons_by_name", "name", unique=True, sqlite_where=text("state = 'ready'")),
    sqlite_autoincrement=True,
)


def _lexicon_table(name: str, key: list[str], *columns: Any) -> Table:
    """`lexicon_id` is no foreign key: an import would check it millions of times, and a cascade would hold the lock."""
    return Table(
        name,
        metadata,
        _required("lexicon_id", Integer),
        *columns,
        PrimaryKeyConstraint("lexicon_id", *key),
        sqlite_with_rowid=False,
    )


words = _lexicon_table(
    "words",
    ["length", "word"],
    _required("length", SmallInteger),
    _required("word", Codes),
    _required("position", Integer),
    _required("signature", Codes),
    _required("consonants", BigInteger),
    _required("points", Integer),
    Column("written", Codes),  # the word in its tiles' faces; NULL if those are its codes
    Column("definition", Text),
    Column("weight", Weight),
    Column("entry", Text),  # a phrase as it was written
    # For `v_words`, whose `word` is this expression. Without `length`, a query that names both would scan that length.
    Index("words_as_written", "lexicon_id", text("coalesce(written, word)"), "length"),
)

letter_counts = _lexicon_table(
    "letter_counts",
    ["consonants", "length", "signature", "position"],
    _required("consonants", BigInteger),  # a bit for each consonant that the word has
    _required("length", SmallInteger),
    _required("signature", Codes),
    _required("position", Integer),
    _required("once", BigInteger),  # a bit for each tile that the word has at least once
    _required("twice", BigInteger),
    _required("thrice", BigInteger),
    _required("points", Integer),
    _required("word", Codes),
)

signatures = Table(
    "signatures",
    metadata,
    Column("lexicon_signature", Codes, primary_key=True),
    _required("entries", Text),  # `_storage/signatures.py` has the format of both
    sqlite_with_rowid=False,
)

_BLOCK_ARRAYS = ("slots", "positions", "codes")

# `_storage/blocks.py` has the format. This table keeps its rowid: without one, SQLite stores the large arrays with
# the key, and reads them in every search.
blocks = Table(
    "blocks",
    metadata,
    _required("lexicon_id", Integer),
    _required("length", SmallInteger),
    _required("number", SmallInteger),
    *(_required(name, LargeBinary) for name in _BLOCK_ARRAYS),
    PrimaryKeyConstraint("lexicon_id", "length", "number"),
)

tile_faces = _lexicon_table(  # for `v_words`; a tile whose face is its code has no row
    "tile_faces", ["code"], _required("code", Codes), _required("face", Text), _required("shown", Text)
)

LEXICON_TABLES = [words, letter_counts, signatures, blocks, tile_faces]


def belongs_to(lexicon_id: int, table: Table) -> ColumnElement[bool]:
    if table is signatures:
        key, prefix = table.c.lexicon_signature, key_prefix(lexicon_id)
        return (key >= prefix) & (key < prefix + "\uffff")  # PostgreSQL takes no collation inside a BETWEEN
    return table.c.lexicon_id == lexicon_id


deals = Table(
    "deals",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("uuid", Codes),
    _required("solved_at", DateTime),  # UTC
    Column("label", Text),
    _required("cards_key", Codes),  # the cards, sorted
    _required("set_count", SmallInteger),
    Index("deals_by_uuid", "uuid", unique=True),
    Index("deals_by_time", "solved_at", "id"),
    Index("deals_by_set_count", "set_count", "solved_at", "id"),
    Index("deals_by_cards", "cards_key"),
    sqlite_autoincrement=True,
)


def _deal_table(name: str, *columns: Column[Any]) -> Table:
    return Table(
        name,
        metadata,
        _required("deal_id", Integer, ForeignKey("deals.id", ondelete="CASCADE")),
        _required("place", SmallInteger),
        *columns,
        PrimaryKeyConstraint("deal_id", "place"),
        sqlite_with_rowid=False,
    )


deal_cards = _deal_table("deal_cards", _required("card", Text))
deal_sets = _deal_table("deal_sets", *(_required(f"{nth}_card", Text) for nth in ("first", "second", "third")))

attempts = Table(
    "attempts",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("uuid", Codes),
    _required("deal_id", Integer, ForeignKey("deals.id", ondelete="CASCADE")),
    _required("started_at", DateTime),  # UTC
    _required("utc_offset", Integer),  # the player's, in seconds: a streak counts their own days
    _required("seconds", Double),
    _required("try_count", SmallInteger),
    Index("attempts_by_uuid", "uuid", unique=True),
    Index("attempts_by_deal", "deal_id"),
)

attempt_tries = Table(  # only what the player did; whether a try was right is worked out when it is read
    "attempt_tries",
    metadata,
    _required("attempt_id", Integer, ForeignKey("attempts.id", ondelete="CASCADE")),
    _required("place", SmallInteger),
    _required("seconds", Double),  # since the start
    Column("cards", Text),  # three, between spaces; NULL asks for a hint
    PrimaryKeyConstraint("attempt_id", "place"),
    sqlite_with_rowid=False,
)

# A quiz refers to its lexicon by name, so it survives when the lexicon is replaced or deleted.
quizzes = Table(
    "quizzes",
    metadata,
    Column("lexicon", Codes, primary_key=True),
    _required("lexicon_id", Integer),  # with the revision, what the questions were last checked against
    _required("revision", Integer),
    Column("checked_up_to", Integer),  # a question's id, while that check is unfinished
    Column("rules", Integer),  # the version of the rules that checked them; NULL if an earlier release did
)

questions = Table(
    "questions",
    metadata,
    Column("id", Integer, primary_key=True),  # new questions are asked in this order
    _required("lexicon", Codes),
    _required("kind", Codes),
    _required("key", Codes),  # `_quiz/answers.py` has the format
    _required("queue", Codes),  # new, missed, learned or aside
    _required("question", Text),
    _required("seen_answers", Text),  # as they were at the last review, with spaces between
    *(_required(name, Integer) for name in ("answer_count", "reviews", "lapses", "stage")),
    *(Column(name, DateTime) for name in ("due", "reviewed_at")),  # UTC
    *(Column(name, Double) for name in ("stability", "difficulty")),  # with `stage`, the state of FSRS
    Column("length", Integer),  # in tiles
    # What `reviews` was when the schedule was last worked out. If the two differ, it is worked out again.
    Column("checked_reviews", Integer, nullable=False, server_default=text("-1")),
    *(Column(name, DateTime) for name in ("start_reviewed_at", "start_due")),  # UTC; from a card box, or else NULL
    Index("questions_unchecked", "lexicon", "id", sqlite_where=text("checked_reviews <> reviews")),
    Index("questions_by_key", "key", "kind", "lexicon", unique=True),
    Index("questions_by_queue", "lexicon", "queue", "due", "id"),
    sqlite_autoincrement=True,
)

reviews = Table(
    "reviews",
    metadata,
    Column("id", Integer, primary_key=True),
    _required("question_id", Integer, ForeignKey("questions.id", ondelete="CASCADE")),
    _required("lexicon", Codes),
    _required("uuid", Codes),
    _required("reviewed_at", DateTime),  # UTC
    _required("reply", Text),
    _required("is_correct", Boolean),
    _required("is_first", Boolean),  # its question's first review, which counts among that day's new ones
    Column("utc_offset", Integer),  # of the player's clock, in seconds; NULL from an earlier release
    Column("place", Integer),  # orders a question's reviews within one second; NULL from an earlier release
    Column("ahead_at", DateTime),  # when a later reply found this review to be dated in the future
    Column("result", Text),  # JSON of the answers and due time that were returned, for a review that is sent again
    Index("reviews_by_uuid", "uuid", "lexicon", unique=True),
    Index("reviews_by_question", "question_id"),
    Index("reviews_by_time", "lexicon", "reviewed_at", "id"),
)

quiz_receipts = Table(  # so that an addition or removal that is sent again, with the same UUID, is done once
    "quiz_receipts",
    metadata,
    Column("uuid", Codes, primary_key=True),
    _required("digest", Text),  # of the request
    _required("changed", Integer),  # how many questions
)

leave_values = Table(  # by the lexicon's name, so that they outlast edits and imports
    "leave_values",
    metadata,
    Column("lexicon", Codes, primary_key=True),
    Column("game", Codes, primary_key=True),
    _required("tile_set", Text),  # the definition that they were learned for, as JSON
    _required("model", Text),  # `_leaves/model.py` has the format
)


# Without statistics, SQLite takes a lexicon to have ten words, and would sooner scan them than use `words_as_written`.
# The numbers are the rows in all, and then the rows that share the first one, two and three columns of the index.
_TYPICAL_STATISTICS = """
    INSERT INTO sqlite_stat1 VALUES
        ('words', 'words', '2000000 200000 20000 1'), ('words', 'words_as_written', '2000000 200000 1 1')"""


def create_schema(connection: Connection) -> None:
    """Make every table, index and view in an empty database."""
    is_postgres = connection.dialect.name == "postgresql"
    if is_postgres:  # `postgresql_where` in the tables above would make every user of SQLite load that dialect
        for index in (index for table in metadata.tables.values() for index in table.indexes):
            index.dialect_options["postgresql"]["where"] = index.dialect_options["sqlite"]["where"]
    metadata.create_all(connection, checkfirst=False)
    if is_postgres:  # uncompressed, since unpacking would take longer than the query
        changes = (f"ALTER {name} SET STORAGE EXTERNAL" for name in _BLOCK_ARRAYS)
        connection.exec_driver_sql(f"ALTER TABLE blocks {', '.join(changes)}")
    else:
        connection.exec_driver_sql("ANALYZE sqlite_master")  # only makes the table of statistics
        connection.exec_driver_sql(_TYPICAL_STATISTICS)
    for statement in view_statements(connection.dialect.name):
        connection.exec_driver_sql(statement)


def storage_faults(connection: Connection) -> list[str]:
    """Missing tables and views, and the damage that SQLite itself can find."""
    present = inspect(connection).get_table_names()
    faults = [f"the table {name} is missing" for name in metadata.tables if name not in present]
    faults += [f"the view {name} is missing" for name in VIEWS if name not in inspect(connection).get_view_names()]
    if connection.dialect.name == "sqlite":
        reports = connection.exec_driver_sql("PRAGMA integrity_check(5)").scalars()
        faults += [printable(report)[:200] for report in reports if report != "ok"]
        if not faults and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            faults.append("some cards, sets or attempts belong to no deal, or reviews to no question")
    return faults
