"""Add the table of learned leave values."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

Codes = sa.Text().with_variant(sa.Text(collation="C"), "postgresql")


def upgrade() -> None:
    op.create_table(
        "leave_values",
        sa.Column("lexicon", Codes, primary_key=True),
        sa.Column("game", Codes, primary_key=True),
        sa.Column("tile_set", sa.Text, nullable=False),
        sa.Column("model", sa.Text, nullable=False),
    )
