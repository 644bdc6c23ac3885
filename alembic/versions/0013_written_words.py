"""Store each word as it is written, and index that, so that `v_words` can be searched and joined by `word`."""

import sqlalchemy as sa
from alembic import context, op

revision = "0013"
down_revision = "0012"

HAS_FACES = "EXISTS (SELECT 1 FROM tile_faces WHERE tile_faces.lexicon_id = words.lexicon_id)"
# Without these, SQLite would not choose the new index.
TYPICAL_STATISTICS = """
    INSERT INTO sqlite_stat1 VALUES
        ('words', 'words', '2000000 200000 20000 1'), ('words', 'words_as_written', '2000000 200000 1 1')"""


def upgrade() -> None:
    dialect = op.get_bind().dialect.name
    spelled = context.script.get_revision("0003").module.SPELLED[dialect].format
    op.add_column("words", sa.Column("written", sa.Text().with_variant(sa.Text(collation="C"), "postgresql")))
    op.execute(f"""
        UPDATE words SET written = nullif({spelled(codes="word", face="face")}, word)
        WHERE lexicon_id IN (SELECT lexicon_id FROM tile_faces)""")
    op.create_index("words_as_written", "words", ["lexicon_id", sa.text("coalesce(written, word)"), "length"])
    if dialect == "sqlite":
        op.execute("DROP VIEW IF EXISTS v_words")
        op.execute("ANALYZE sqlite_master")  # only makes the table of statistics
        op.execute("DELETE FROM sqlite_stat1 WHERE tbl = 'words'")
        op.execute(TYPICAL_STATISTICS)
    else:
        op.execute("ANALYZE words")
    # On PostgreSQL, replacing the view keeps its grants, and the views that users have built on it.
    op.execute(f"""
        CREATE {"" if dialect == "sqlite" else "OR REPLACE "}VIEW v_words AS SELECT
            lexicons.name AS lexicon, words.position + 1 AS position, coalesce(words.written, words.word) AS word,
            CASE WHEN {HAS_FACES} THEN {spelled(codes="signature", face="shown")} ELSE words.signature END AS alphagram,
            words.length AS length, words.points AS score, weight, definition, entry
        FROM lexicons CROSS JOIN words WHERE words.lexicon_id = lexicons.id AND lexicons.state = 'ready'""")
