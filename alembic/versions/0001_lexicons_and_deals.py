"""Lexicons with their rack indexes, and Set deals."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

CODES = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    create_lexicons()
    create_word_tables()
    create_deals()


def create_lexicons() -> None:
    op.create_table(
        "lexicons",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("name", CODES, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("is_current", sa.Boolean, nullable=False),
        sa.Column("is_bundled", sa.Boolean, nullable=False),
        sa.Column("is_edited", sa.Boolean, nullable=False),
        sa.Column("tile_set", sa.Text, nullable=False),
        sa.Column("word_count", sa.Integer, nullable=False),
        sa.Column("next_position", sa.Integer, nullable=False),
        sa.Column("fingerprint", sa.Text, nullable=False),
        sa.Column("source_format", sa.Text, nullable=False),
        sa.Column("source_encoding", sa.Text, nullable=False),
        sa.Column("source_duplicates", sa.Integer, nullable=False),
        sa.Column("source_skipped", sa.Integer, nullable=False),
        sa.Column("imported_at", sa.DateTime, nullable=False),
        sqlite_autoincrement=True,
    )
    ready = sa.text("state = 'ready'")
    op.create_index("lexicons_by_name", "lexicons", ["name"], unique=True, sqlite_where=ready, postgresql_where=ready)


def create_word_tables() -> None:
    op.create_table(
        "words",
        sa.Column("lexicon_id", sa.Integer, nullable=False),
        sa.Column("length", sa.SmallInteger, nullable=False),
        sa.Column("word", CODES, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("signature", CODES, nullable=False),
        sa.Column("consonants", sa.BigInteger, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("definition", sa.Text),
        sa.PrimaryKeyConstraint("lexicon_id", "length", "word"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "letter_counts",
        sa.Column("lexicon_id", sa.Integer, nullable=False),
        sa.Column("consonants", sa.BigInteger, nullable=False),
        sa.Column("length", sa.SmallInteger, nullable=False),
        sa.Column("signature", CODES, nullable=False),
        sa.Column("position", sa.Integer, nullable=False),
        sa.Column("once", sa.BigInteger, nullable=False),
        sa.Column("twice", sa.BigInteger, nullable=False),
        sa.Column("thrice", sa.BigInteger, nullable=False),
        sa.Column("points", sa.Integer, nullable=False),
        sa.Column("word", CODES, nullable=False),
        sa.PrimaryKeyConstraint("lexicon_id", "consonants", "length", "signature", "position"),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "signatures",
        sa.Column("lexicon_signature", CODES, primary_key=True),
        sa.Column("entries", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )


def create_deals() -> None:
    op.create_table(
        "deals",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("uuid", CODES, nullable=False),
        sa.Column("solved_at", sa.DateTime, nullable=False),
        sa.Column("label", sa.Text),
        sa.Column("cards_key", CODES, nullable=False),
        sa.Column("set_count", sa.SmallInteger, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_index("deals_by_uuid", "deals", ["uuid"], unique=True)
    op.create_index("deals_by_time", "deals", ["solved_at", "id"])
    op.create_index("deals_by_set_count", "deals", ["set_count", "solved_at", "id"])
    op.create_index("deals_by_cards", "deals", ["cards_key"])
    for table, columns in [("deal_cards", ["card"]), ("deal_sets", ["first_card", "second_card", "third_card"])]:
        op.create_table(
            table,
            sa.Column("deal_id", sa.Integer, sa.ForeignKey("deals.id", ondelete="CASCADE"), nullable=False),
            sa.Column("place", sa.SmallInteger, nullable=False),
            *(sa.Column(column, sa.Text, nullable=False) for column in columns),
            sa.PrimaryKeyConstraint("deal_id", "place"),
            sqlite_with_rowid=False,
        )
