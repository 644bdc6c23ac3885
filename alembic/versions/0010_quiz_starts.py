"""The schedule that a question brought from another program, from which its reviews here go on."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("questions", sa.Column("start_reviewed_at", sa.DateTime))
    op.add_column("questions", sa.Column("start_due", sa.DateTime))
