"""Give the bundled lexicon's slurs and obscenities the weight 0, unless the user has changed its weights."""

import lzma
from importlib.resources import files

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"

DATA = files("wordindex") / "_lexicons" / "data"
BUNDLED = sa.text("SELECT id, is_edited FROM lexicons WHERE is_bundled AND state = 'ready'")
WEIGHTS = sa.text("SELECT word, weight FROM words WHERE lexicon_id = :id AND weight IS NOT NULL")
ZERO = sa.text("UPDATE words SET weight = 0 WHERE lexicon_id = :id AND length = :length AND word = :word")


def upgrade() -> None:
    connection = op.get_bind()
    for lexicon_id, is_edited in connection.execute(BUNDLED).all():
        if is_edited and has_changed_weights(connection, lexicon_id):
            continue
        offensive = (DATA / "offensive.txt").read_text("utf-8").upper().split()
        connection.execute(ZERO, [{"id": lexicon_id, "length": len(word), "word": word} for word in offensive])
        # A new revision tells running programs to read the lexicon again. The triggers of 0008 ask for a permit.
        op.execute("INSERT INTO write_permits SELECT version_num FROM alembic_version")
        connection.execute(sa.text("UPDATE lexicons SET revision = revision + 1 WHERE id = :id"), {"id": lexicon_id})
        op.execute("DELETE FROM write_permits")


def has_changed_weights(connection: sa.Connection, lexicon_id: int) -> bool:
    """Words that the user added do not count. Nor does one that lost its weight by being removed and added again."""
    lines = lzma.decompress((DATA / "scowl.txt.xz").read_bytes()).decode().upper().splitlines()
    original = {word: int(weight) for word, weight in map(str.split, lines)}
    stored = connection.execute(WEIGHTS, {"id": lexicon_id}).all()
    return any(original.get(word, weight) != weight for word, weight in stored)
