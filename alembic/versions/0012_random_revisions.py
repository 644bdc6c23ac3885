"""Drop the write permits and the stored ranks, and give each lexicon a random revision."""

import secrets

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"

RENUMBER = sa.text("UPDATE lexicons SET revision = :new WHERE id = :id")
# A quiz that was checked against the old revision need not be checked again.
FOLLOW = sa.text("UPDATE quizzes SET revision = :new WHERE lexicon_id = :id AND revision = :old")


def upgrade() -> None:
    connection = op.get_bind()
    if connection.dialect.name == "sqlite":
        for event in ("insert", "update", "delete"):
            op.execute(f"DROP TRIGGER lexicons_{event}_needs_permit")
    else:
        op.execute("DROP FUNCTION require_write_permit CASCADE")  # with its triggers
    op.drop_table("write_permits")
    op.drop_table("ranks")
    for lexicon_id, old in connection.execute(sa.text("SELECT id, revision FROM lexicons")).all():
        numbers = {"id": lexicon_id, "old": old, "new": secrets.randbits(31)}
        connection.execute(RENUMBER, numbers)
        connection.execute(FOLLOW, numbers)
