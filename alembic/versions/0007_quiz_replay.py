"""What the quiz needs to work out a schedule from reviews alone, and to notice an earlier release's writes."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("quizzes", sa.Column("rules", sa.Integer))
    op.add_column("questions", sa.Column("length", sa.Integer))
    op.add_column("questions", sa.Column("checked_reviews", sa.Integer, nullable=False, server_default=sa.text("-1")))
    unchecked = sa.text("checked_reviews <> reviews")
    op.create_index(
        "questions_unchecked", "questions", ["lexicon", "id"], sqlite_where=unchecked, postgresql_where=unchecked
    )
    op.add_column("reviews", sa.Column("utc_offset", sa.Integer))
    op.add_column("reviews", sa.Column("place", sa.Integer))
    op.add_column("reviews", sa.Column("ahead_at", sa.DateTime))
    op.add_column("reviews", sa.Column("result", sa.Text))
