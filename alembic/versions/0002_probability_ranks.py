"""Probability ranks, which are filled on first use."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "ranks",
        sa.Column("lexicon_id", sa.Integer, nullable=False),
        sa.Column("length", sa.SmallInteger, nullable=False),
        sa.Column("blanks", sa.SmallInteger, nullable=False),
        sa.Column("rank", sa.Integer, nullable=False),
        sa.Column("word", sa.Text().with_variant(sa.Text(collation="C"), "postgresql"), nullable=False),
        sa.PrimaryKeyConstraint("lexicon_id", "length", "blanks", "rank"),
        sqlite_with_rowid=False,
    )
    op.create_index("ranks_by_word", "ranks", ["lexicon_id", "length", "blanks", "word"])
